//! A temporary folder in which the program is run.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn blank() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the named maps in it.
    pub fn new(maps: &str) -> Self {
        let folder = Self::blank();
        folder.succeed(&format!("courses {maps} --out ."));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into()
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_remove("SUREFOOT_LAUNCHER")
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    pub fn succeed(&self, arguments: &str) -> String {
        let (code, output, errors) = self.run(arguments);
        assert_eq!((code, errors.as_str()), (0, ""));
        output
    }

    pub fn fail(&self, arguments: &str) -> String {
        let (code, _, errors) = self.run(arguments);
        assert_eq!(code, 1, "{errors}");
        errors
    }

    pub fn json(&self, arguments: &str) -> Vec<Value> {
        self.succeed(arguments).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
