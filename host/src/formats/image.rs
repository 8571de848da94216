//! The `image` format, and the image of a ROS map: PGM or PNG, a pixel a cell.
//!
//! The size is checked before any pixel is decoded, and no decoder is given more bytes than its image can need.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use ignatius::{Size, WALL};
use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError, Limits};

use super::occupancy::Rule;
use crate::failure::{Failure, Fault, printable, quoted};
use crate::grid::{Grid, checked_size};
use crate::input::{Input, decoded};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// The largest map in 16-bit colour with alpha takes half of this with no compression.
const MOST_PNG_BYTES: u64 = 256 << 20;
const MOST_HEADER_BYTES: u64 = 1 << 20;
/// A five-digit sample in ASCII, and generous padding.
const MOST_BYTES_A_SAMPLE: u64 = 8;

pub fn has_signature(first: &[u8]) -> bool {
    first.starts_with(PNG_SIGNATURE) || is_pnm(first)
}

fn is_pnm(first: &[u8]) -> bool {
    let mut text = Vec::new();
    let _ = decoded(first).read_to_end(&mut text);
    // A title may begin with "P2" too, but will not go on with a number or a comment.
    matches!(&text[..], [b'P', b'1'..=b'6', rest @ ..] if rest.first().is_some_and(u8::is_ascii_whitespace)
        && matches!(rest.trim_ascii_start(), [] | [b'0'..=b'9' | b'#', ..]))
}

pub fn read(mut input: Input<'_>, rule: &Rule) -> Result<Grid, Failure> {
    let first = input.peek(16)?;
    let grid = if first.starts_with(PNG_SIGNATURE) {
        read_png(input.reader, rule)
    } else if is_pnm(&first) {
        read_pnm(input.reader, rule)
    } else if first.is_empty() {
        Err(Fault::new(
            "found an empty file, expected a PGM or PNG image",
        ))
    } else {
        let found = quoted(&String::from_utf8_lossy(&first));
        Err(Fault::new(format!(
            "found a file that begins with {found}, expected a PGM or PNG image"
        )))
    };
    grid.map_err(|fault| fault.in_file(&input.name))
}

fn read_png(reader: impl Read, rule: &Rule) -> Result<Grid, Fault> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(64 << 20);
    let mut reader = reader.take(MOST_PNG_BYTES);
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

fn read_pnm(reader: impl Read, rule: &Rule) -> Result<Grid, Fault> {
    // The header is read twice: once to learn how many bytes the image may take, and again with its pixels.
    let mut reader = decoded(reader);
    let mut top = Vec::new();
    reader
        .by_ref()
        .take(MOST_HEADER_BYTES)
        .read_to_end(&mut top)
        .map_err(|error| Fault::unreadable(&error))?;
    let header = PnmDecoder::new(&top[..]).map_err(broken)?;
    let samples = u64::from(map_size(header.dimensions())?.cells())
        * u64::from(header.color_type().channel_count());
    let mut reader = BufReader::new(top.chain(reader.take(samples * MOST_BYTES_A_SAMPLE)));
    let grid = decode(PnmDecoder::new(&mut reader).map_err(broken)?, rule)?;
    check_nothing_follows(reader)?;
    Ok(grid)
}

/// Pixels left over mean that the header's size is wrong, and so every row is out of place.
fn check_nothing_follows(reader: impl BufRead) -> Result<(), Fault> {
    for byte in reader.bytes() {
        let byte = byte.map_err(|error| Fault::unreadable(&error))?;
        if !byte.is_ascii_whitespace() && byte != 0x1a {
            return Err(Fault::new(
                "found more pixels than the header declares, expected the end of the file",
            ));
        }
    }
    Ok(())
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
    let (costs, unknown) = cells
        .map(|cost| (cost.unwrap_or(WALL), cost.is_none()))
        .unzip();
    Ok(Grid {
        unknown,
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
