//! The formats, and what the reader of each one gives.

use std::path::{Path, PathBuf};

use crate::map::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Digits,
    Nightmare,
    Csv,
    Movingai,
    Maze,
    Ros,
    Image,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Digits => "digits",
            Self::Nightmare => "nightmare",
            Self::Csv => "csv",
            Self::Movingai => "movingai",
            Self::Maze => "maze",
            Self::Ros => "ros",
            Self::Image => "image",
        }
    }

    pub fn from_extension(path: &Path) -> Option<Self> {
        Some(
            match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
                "csv" | "tsv" => Self::Csv,
                "map" => Self::Movingai,
                "maz" => Self::Maze,
                "yaml" | "yml" => Self::Ros,
                "png" | "pgm" | "pbm" | "ppm" | "pam" | "pnm" | "bmp" | "jpg" | "jpeg" | "gif" => {
                    Self::Image
                }
                _ => return None,
            },
        )
    }
}

/// A map, and what its reader has to say about it.
#[derive(Debug)]
pub struct MapFile {
    pub grid: Grid,
    pub format: Format,
    pub notes: Vec<String>,
    /// The image that a ROS map names.
    pub image: Option<PathBuf>,
}

impl MapFile {
    pub fn new(format: Format, grid: Grid, notes: Vec<String>) -> Self {
        Self {
            grid,
            format,
            notes,
            image: None,
        }
    }
}
