//! Finds the JDK.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use crate::build::tools::{self, Lookup};
use crate::model::HostError;
use crate::os;

const OLDEST: u32 = 17;
const REMEDY: &str = "install a JDK, version 17 or later (apt install default-jdk-headless, dnf \
    install java-latest-openjdk-devel, or conda install openjdk), and put its bin folder on the \
    PATH or set JAVA_HOME to it";

/// Under the C locale, a JVM cannot open a path that is not ASCII.
pub const LOCALE: &str = "C.UTF-8";

pub const QUICK_START: [&str; 4] =
    ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx1g"];

/// Its settings, which a distribution may keep elsewhere behind a link.
const SETTINGS: [&str; 3] =
    ["lib/jvm.cfg", "conf/security/java.security", "conf/logging.properties"];

/// An installed JDK.
#[derive(Debug)]
pub struct Jdk {
    /// Its folder, with no link in its path.
    pub home: PathBuf,
    /// Such as `17.0.9`.
    pub version: String,
    /// The first number of that.
    pub feature: u32,
}

impl Jdk {
    /// The one that `JAVA_HOME` names, or else the one on the `PATH`.
    pub fn get() -> Result<&'static Self, HostError> {
        static JDK: LazyLock<Lookup<Jdk>> = LazyLock::new(Lookup::default);
        JDK.get(|| {
            Self::find().map_err(|why| format!("Java entries need a JDK, and {why}; {REMEDY}"))
        })
    }

    /// One of its programs.
    pub fn program(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }

    /// What its programs must be able to read.
    pub fn files(&self) -> Vec<PathBuf> {
        let settings =
            SETTINGS.iter().filter_map(|name| dunce::canonicalize(self.home.join(name)).ok());
        // Conda's needs the libraries of its environment.
        let beside =
            self.home.parent().filter(|parent| parent.ends_with("lib")).map(Path::to_owned);
        settings.chain(beside).chain([self.home.clone()]).collect()
    }

    fn find() -> Result<Self, String> {
        if let Some(home) = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home.as_ref()).map_err(|why| format!("in JAVA_HOME, {why}"));
        }
        let javac = tools::on_path("javac").ok_or("`javac` is not on the PATH")?;
        let real = dunce::canonicalize(&javac).unwrap_or_else(|_| javac.clone());
        match real.ancestors().nth(2) {
            Some(home) if os::jvm_library(home).exists() => Self::at(home),
            // It only stands in for the real one, as on a Mac or under a version manager.
            _ => Self::at(&reported_home(&javac).ok_or("`javac` on the PATH does not work")?),
        }
    }

    fn at(home: &Path) -> Result<Self, String> {
        let lacks = |what: &str| format!("{} has no {what}", home.display());
        let release = fs::read_to_string(home.join("release")).map_err(|_| lacks("JDK"))?;
        let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="));
        let version = version.unwrap_or_default().trim_matches('"').to_owned();
        let digits = version.split(|c: char| !c.is_ascii_digit()).next();
        let feature = digits.and_then(|digits| digits.parse().ok()).unwrap_or(0);
        if feature < OLDEST {
            return Err(format!("{} is version {version}", home.display()));
        }
        let jdk =
            Self { home: dunce::canonicalize(home).map_err(|_| lacks("JDK"))?, version, feature };
        if !jdk.program("javac").is_file() {
            return Err(lacks("compiler (bin/javac)"));
        }
        if !os::jvm_library(home).is_file() {
            return Err(lacks("HotSpot JVM (lib/server)"));
        }
        Ok(jdk)
    }
}

fn reported_home(javac: &Path) -> Option<PathBuf> {
    let mut command = tools::outside_any_project(javac);
    let output = command.args(["-J-XshowSettings:properties", "-version"]).output().ok()?;
    let settings = String::from_utf8_lossy(&output.stderr);
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(PathBuf::from)
}
