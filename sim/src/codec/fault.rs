//! An error that knows the path to the field at fault.

use crate::{Error, ErrorKind};
use std::fmt::{self, Write};

/// Why a value could not be written or read. It gathers its path as it passes up.
#[derive(Debug)]
pub(crate) struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    help: Option<&'static str>,
    innermost_first: Vec<Step>,
}

/// One step of a path such as `waves[2].kind`.
#[derive(Debug)]
enum Step {
    Field(String),
    Index(usize),
}

impl Fault {
    #[cold]
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), help: None, innermost_first: Vec::new() }))
    }

    pub(super) fn float() -> Self {
        Self::new("a float may not be in state, as machines disagree about floats")
            .with_help("use Fx")
    }

    pub(super) fn hash_order() -> Self {
        Self::new("a HashMap or HashSet may not be in state, as its order differs from run to run")
            .with_help("use a BTreeMap or a BTreeSet")
    }

    pub(crate) fn with_help(mut self, help: &'static str) -> Self {
        self.0.help = Some(help);
        self
    }

    /// Rewords a fault that was met in a tree which is not part of a snapshot.
    pub(crate) fn reading(mut self, source: &str) -> Self {
        self.0.message = self.0.message.replacen("the snapshot", source, 1);
        self
    }

    #[cold]
    pub(crate) fn in_field(mut self, name: &str) -> Self {
        self.0.innermost_first.push(Step::Field(name.to_owned()));
        self
    }

    #[cold]
    pub(crate) fn in_key(self, key: &str) -> Self {
        self.in_field(&key.escape_debug().to_string())
    }

    #[cold]
    pub(crate) fn at_index(mut self, index: usize) -> Self {
        self.0.innermost_first.push(Step::Index(index));
        self
    }

    /// An error of the form `root.path: message`.
    pub(crate) fn into_error(self, kind: ErrorKind, root: impl fmt::Display) -> Error {
        let error = Error::new(kind, format!("{root}{self}"));
        match self.0.help {
            Some(help) => error.with_help(help),
            None => error,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in self.0.innermost_first.iter().rev() {
            match step {
                Step::Field(name) => f.write_char('.').and_then(|()| f.write_str(name))?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, ": {}", self.0.message)
    }
}

impl std::error::Error for Fault {}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("the snapshot has no such field")
            .with_help("mark a new field #[serde(default)], so that older snapshots load")
            .in_field(field)
    }
}
