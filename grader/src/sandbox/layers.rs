//! Which isolation layers work on this host, found by setting them up.

use serde::{Deserialize, Serialize};

use super::jail::LauncherProcess;
use super::scratch::Workspace;
use super::wire::Setup;
use super::{Role, sys, view};
use crate::error::{Error, Result};

/// Lowers the Landlock version that is used (0 for none), to try what an older kernel would do.
const LANDLOCK_CAP: &str = "VERDIKT_MAX_LANDLOCK";

/// The version that confines signals. Later ones add nothing that seccomp does not already deny.
pub const LANDLOCK_WITH_SIGNALS: i32 = 6;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Layers {
    pub namespaces: bool,
    pub landlock_version: Option<i32>,
    pub seccomp: bool,
}

impl Layers {
    pub fn names(&self) -> Vec<String> {
        let all = [
            ("landlock", self.landlock_version.is_some()),
            ("seccomp", self.seccomp),
            ("namespaces", self.namespaces),
        ];
        all.into_iter().filter(|(_, on)| *on).map(|(name, _)| name.into()).collect()
    }

    /// Whether a run is unable to signal outsiders without any help from seccomp.
    pub fn confine_signals(&self) -> bool {
        self.namespaces || self.landlock_version >= Some(LANDLOCK_WITH_SIGNALS)
    }
}

#[derive(Debug, Clone)]
pub struct LayerStatus {
    pub name: &'static str,
    pub working: bool,
    /// What the layer does, or why it does not work.
    pub detail: String,
}

/// Each layer, or the reason why it is absent.
pub struct Survey {
    landlock: Result<i32, String>,
    seccomp: Result<(), String>,
    namespaces: Result<(), String>,
}

impl Survey {
    pub fn take(workspace: &Workspace) -> Result<Self> {
        let view = view::plan(&[], &[]);
        let rehearse = |layers| {
            let setup = Setup {
                layers,
                view: view.clone(),
                role: Role::Contestant,
                scratch: workspace.path().into(),
                mount_point: workspace.mount_point(),
            };
            match LauncherProcess::start(&setup) {
                Ok(_) => Ok(Ok(())),
                Err(other) if other.is_isolated() => Ok(Err(other.to_string())),
                Err(other) => Err(other),
            }
        };

        let mut survey = Self { landlock: landlock_version(), seccomp: Ok(()), namespaces: Ok(()) };
        // Most hosts pass the first or the second rehearsal, which keeps start-up short.
        survey.namespaces = rehearse(survey.layers())?;
        if survey.namespaces.is_ok() || rehearse(survey.layers())?.is_ok() {
            return Ok(survey);
        }
        let none = Layers::default();
        rehearse(none)?.map_err(Error::Sandbox)?;
        survey.seccomp = rehearse(Layers { seccomp: true, ..none })?;
        survey.namespaces = rehearse(Layers { namespaces: true, ..none })?;
        if let Ok(version) = survey.landlock {
            let alone = Layers { landlock_version: Some(version), ..none };
            survey.landlock = rehearse(alone)?.map(|()| version);
        }
        Ok(survey)
    }

    pub fn layers(&self) -> Layers {
        Layers {
            namespaces: self.namespaces.is_ok(),
            landlock_version: self.landlock.as_ref().ok().copied(),
            seccomp: self.seccomp.is_ok(),
        }
    }

    /// Why submissions must not run here.
    pub fn refusal(&self) -> Option<String> {
        match (&self.landlock, &self.namespaces, &self.seccomp) {
            (Err(landlock), Err(namespaces), _) => Some(format!(
                "nothing would hide the answers or your files, since neither Landlock \
                 ({landlock}) nor namespaces ({namespaces}) work"
            )),
            (_, _, Err(seccomp)) => Some(format!("seccomp does not work ({seccomp})")),
            _ => None,
        }
    }

    pub fn statuses(self) -> Vec<LayerStatus> {
        let status = |name, outcome: Result<String, String>| LayerStatus {
            name,
            working: outcome.is_ok(),
            detail: outcome.unwrap_or_else(|reason| reason),
        };
        vec![
            status("landlock", self.landlock.map(|v| format!("version {v}; hides your files"))),
            status("seccomp", self.seccomp.map(|()| "denies sockets and risky calls".into())),
            status("namespaces", self.namespaces.map(|()| "private files and processes".into())),
        ]
    }
}

fn landlock_version() -> Result<i32, String> {
    let version = sys::landlock_version().map_err(|cause| match cause.raw_os_error() {
        Some(libc::ENOSYS) => "this kernel has none; it needs Linux 5.13".into(),
        Some(libc::EOPNOTSUPP) => "it is off; add landlock to the lsm= boot option".into(),
        _ => format!("it is refused: {cause}"),
    })?;
    match std::env::var(LANDLOCK_CAP).ok().and_then(|cap| cap.parse::<i32>().ok()) {
        Some(..=0) => Err(format!("{LANDLOCK_CAP} turns it off")),
        cap => Ok(version.min(cap.unwrap_or(version))),
    }
}
