//! The choice between keeping and replacing a file.

use ratchet_host::IfTaken;

/// What to do when the file to be written is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Leave it alone, and fail.
    Keep,
    /// Replace it in one step, once the new file is whole. If a run is still being recorded to
    /// it, fail.
    Replace,
}

impl Existing {
    /// The meaning of a `--force` flag.
    pub fn replace_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

// `ratchet-host` is not API, so its type stays out of ours.
#[doc(hidden)]
impl From<Existing> for IfTaken {
    fn from(existing: Existing) -> Self {
        match existing {
            Existing::Keep => Self::Refuse,
            Existing::Replace => Self::Replace,
        }
    }
}
