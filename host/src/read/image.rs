//! The `image` format, and the image of a ROS map: PGM or PNG, a pixel a cell.
//!
//! The size is checked before any pixel is decoded, and no decoder is given an endless stream.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use ignatius::{Size, WALL};
use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError, Limits};

use super::ascii_pgm::{self, Numbers};
use super::occupancy::Rule;
use crate::failure::{Failure, Fault, printable, quoted};
use crate::map::grid::{Grid, WallMaker, checked_size};
use crate::read::input::{Input, Lines};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// The largest map in 16-bit colour with alpha takes half of this with no compression.
const MOST_BYTES: u64 = 256 << 20;
/// Allows the largest map in five-digit numbers with generous padding, even as UTF-16.
const MOST_ASCII_BYTES: u64 = 512 << 20;
const MOST_HEADER_BYTES: u64 = 1 << 20;
/// How many bytes [`has_signature`] wants to see.
pub const SIGNATURE_BYTES: u64 = 256;
pub const MORE_PIXELS: &str =
    "found more pixels than the header declares, expected the end of the file";

pub fn has_signature(first: &[u8]) -> bool {
    first.starts_with(PNG_SIGNATURE) || is_binary_pnm(first) || ascii_pgm::has_signature(first)
}

/// A title may begin with "P5" too, but will not go on with a number or a comment.
fn is_binary_pnm(first: &[u8]) -> bool {
    matches!(first, [b'P', b'5' | b'6', rest @ ..] if rest.first().is_some_and(u8::is_ascii_whitespace)
        && matches!(rest.trim_ascii_start(), [] | [b'0'..=b'9' | b'#', ..]))
}

pub fn read(mut input: Input<'_>, rule: &Rule) -> Result<Grid, Failure> {
    let first = input.peek(SIGNATURE_BYTES)?;
    let grid = if first.starts_with(PNG_SIGNATURE) {
        read_png(input.reader, rule)
    } else if is_binary_pnm(&first) {
        read_binary_pnm(input.reader, rule)
    } else if ascii_pgm::has_signature(&first) {
        read_ascii_pgm(input.reader, rule)
    } else if first.is_empty() {
        Err(Fault::new(
            "found an empty file, expected a PGM or PNG image",
        ))
    } else {
        let found = quoted(&String::from_utf8_lossy(&first[..first.len().min(16)]));
        Err(Fault::new(format!(
            "found a file that begins with {found}, expected a PGM or PNG image"
        )))
    };
    grid.map_err(|fault| fault.in_file(&input.name))
}

fn read_png(reader: impl Read, rule: &Rule) -> Result<Grid, Fault> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(64 << 20);
    let mut reader = reader.take(MOST_BYTES);
    let mut header = [0; 24];
    reader
        .read_exact(&mut header)
        .map_err(|error| broken(error.into()))?;
    // The decoder sets rows aside as it opens, so the size is checked even before that.
    if let [.., b'I', b'H', b'D', b'R', w0, w1, w2, w3, h0, h1, h2, h3] = header {
        map_size((
            u32::from_be_bytes([w0, w1, w2, w3]),
            u32::from_be_bytes([h0, h1, h2, h3]),
        ))?;
    }
    let reader = BufReader::new(Forwards(header.chain(reader)));
    decode(
        PngDecoder::with_limits(reader, limits).map_err(broken)?,
        rule,
    )
}

fn read_binary_pnm(reader: impl Read, rule: &Rule) -> Result<Grid, Fault> {
    let header = PnmDecoder::new(BufReader::new(reader).take(MOST_HEADER_BYTES)).map_err(broken)?;
    // The limit cannot be lifted while a decoder holds the reader, so a second one gets the header again.
    let (rest, header) = header.into_inner();
    let mut top = Vec::new();
    header
        .write(&mut top)
        .map_err(|error| broken(error.into()))?;
    let mut reader = top.chain(rest.into_inner());
    let grid = decode(PnmDecoder::new(&mut reader).map_err(broken)?, rule)?;
    // Pixels left over mean that the header's size is wrong, and so every row is out of place.
    let mut surplus = Vec::new();
    reader
        .take(MOST_HEADER_BYTES)
        .read_to_end(&mut surplus)
        .map_err(|error| broken(error.into()))?;
    if !surplus.trim_ascii().is_empty() {
        return Err(Fault::new(MORE_PIXELS));
    }
    Ok(grid)
}

fn read_ascii_pgm(reader: impl Read, rule: &Rule) -> Result<Grid, Fault> {
    let mut numbers = Numbers::new(Lines::new(reader.take(MOST_ASCII_BYTES)));
    let grid = PnmDecoder::new(&mut numbers)
        .map_err(broken)
        .and_then(|decoder| decode(decoder, rule));
    let grid = numbers.fault().map_or(grid, Err)?;
    numbers.finish().map(|()| grid)
}

fn map_size((width, height): (u32, u32)) -> Result<Size, Fault> {
    checked_size(height.into(), width.into()).map_err(Fault::new)
}

fn broken(error: ImageError) -> Fault {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Fault::new("the image is cut short: found its end, expected more pixels or header")
        }
        ImageError::IoError(error) => Fault::unreadable(&error),
        error => Fault::new(format!(
            "the image is damaged: {}",
            printable(&error.to_string())
        )),
    }
}

fn decode(decoder: impl ImageDecoder, rule: &Rule) -> Result<Grid, Fault> {
    let size = map_size(decoder.dimensions())?;
    let colour = decoder.color_type();
    let pixel_bytes = usize::from(colour.bytes_per_pixel());
    let channels = usize::from(colour.channel_count());
    let mut pixels = vec![0; size.cells() as usize * pixel_bytes];
    decoder.read_image(&mut pixels).map_err(broken)?;

    let costs: Vec<Option<u8>> = (0..=u8::MAX).map(|grey| rule.cost(grey)).collect();
    let cost_of = |pixel: &[u8]| {
        let channel = |index: usize| match pixel_bytes / channels {
            1 => u32::from(pixel[index]),
            _ => {
                (u32::from(u16::from_ne_bytes([pixel[2 * index], pixel[2 * index + 1]])) + 128)
                    / 257
            }
        };
        let grey = match colour.has_color() {
            // The weights of Rec. 601.
            true => (299 * channel(0) + 587 * channel(1) + 114 * channel(2) + 500) / 1000,
            false => channel(0),
        };
        let opaque = !colour.has_alpha() || channel(channels - 1) == 255;
        costs[grey as usize].filter(|_| opaque)
    };
    let cells = pixels.chunks_exact(pixel_bytes).map(cost_of);
    let (costs, wall_makers) = cells
        .map(|cost| {
            (
                cost.unwrap_or(WALL),
                cost.is_none().then_some(WallMaker::Unknown),
            )
        })
        .unzip();
    Ok(Grid {
        wall_makers,
        ..Grid::new(size, costs)
    })
}

/// The PNG decoder asks for `Seek`, which a pipe cannot give, but reads a still image straight through.
struct Forwards<R>(R);

impl<R: Read> Read for Forwards<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for Forwards<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
