//! What `cargo metadata` says of a workspace.

use crate::{
    error::{Error, Result},
    toolchain::{cargo, output_of},
};
use serde::Deserialize;
use std::{
    path::{Path, PathBuf},
    process::Command,
};

pub(crate) const VIEWER: &str = "ratchet-view";
pub(crate) const RAYLIB: &str = "raylib-sys";

#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub(crate) packages: Vec<Package>,
    pub(crate) workspace_root: PathBuf,
    pub(crate) target_directory: PathBuf,
}

#[derive(Clone, Default, Deserialize)]
pub(crate) struct Package {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) authors: Vec<String>,
    pub(crate) license: Option<String>,
    pub(crate) license_file: Option<PathBuf>,
    pub(crate) repository: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) manifest_path: PathBuf,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) targets: Vec<Target>,
    pub(crate) metadata: serde_json::Value,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) rename: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) kind: Vec<String>,
    pub(crate) src_path: PathBuf,
    #[serde(default, rename = "required-features")]
    pub(crate) required_features: Vec<String>,
}

impl Metadata {
    /// The members of the workspace that the current folder is in.
    pub(crate) fn of_members() -> Result<Self> {
        Self::read(cargo().args(["metadata", "--no-deps"]))
    }

    /// Every package that a build with these features may use.
    pub(crate) fn of_build(package: &Package, features: &[String], triple: &str) -> Result<Self> {
        Self::read(
            (cargo().args(["metadata", "--filter-platform", triple]))
                .args(["--features", &features.join(",")])
                .arg("--manifest-path")
                .arg(&package.manifest_path),
        )
    }

    fn read(command: &mut Command) -> Result<Self> {
        serde_json::from_str(&output_of(command.args(["--format-version", "1"]))?)
            .map_err(|cause| Error::new(format!("`cargo metadata` was not understood: {cause}")))
    }

    pub(crate) fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }

    pub(crate) fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.kind == ["bin"])
    }
}
