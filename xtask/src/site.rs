//! The WebAssembly module, and the two things made of it: the static site and the npm package.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use slidebase::Size;

use crate::checkout::{self, run};

const TARGET: &str = "wasm32-unknown-unknown";
const MODULE: &str = "slidebase.wasm";
/// The JavaScript that wasm-bindgen writes for the module.
const BINDINGS: &str = "bindings.js";
const BEST_COMPRESSION: u8 = 9;
const MOST_SITE_BYTES: u64 = 2_000_000;

/// The server sends its policy as a header; a static host sends none, so the page carries its own.
const POLICY: &str = "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
    script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; connect-src 'self' blob:; \
    base-uri 'none'; form-action 'none'\">";

/// Starts the workers at once, without waiting for the page's other scripts.
const HEAD_START: &str = "<script type=\"module\" async src=\"js/host.js\"></script>";

/// Writes the page, with a worker in place of the server. Other files in `folder` are left alone.
pub fn write_site(folder: &Path) -> Result<()> {
    let module = build_module()?;
    let web = checkout::root().join("crates/slidebase-web");
    let mut bytes = copy_folder(&web.join("page"), folder)? + copy_folder(&web.join("site"), folder)?;
    let worker = folder.join("js/worker");
    bytes += copy(&package().join("engine.js"), &worker.join("engine.js"))?;
    bytes += copy(&module.join(BINDINGS), &worker.join(BINDINGS))?;
    // Compressed here, since not every host does it. The name is not `.gz`, which some hosts would unpack.
    let deflated =
        miniz_oxide::deflate::compress_to_vec_zlib(&fs::read(module.join(MODULE))?, BEST_COMPRESSION);
    fs::write(worker.join("slidebase.wasm.deflated"), &deflated)?;
    bytes += deflated.len() as u64;

    let index = folder.join("index.html");
    let page = fs::read_to_string(&index)?;
    let (before, after) = page.split_once("<title>").context("index.html has no title")?;
    fs::write(&index, format!("{before}{POLICY}\n  {HEAD_START}\n  <title>{after}"))?;

    ensure!(
        bytes <= MOST_SITE_BYTES,
        "the site has grown to {bytes} bytes, past its limit of {MOST_SITE_BYTES}"
    );
    println!("Wrote {} to {}. Any static host can serve it.", Size(bytes as f64), folder.display());
    Ok(())
}

/// Puts the module and the licences beside the package's scripts.
pub fn prepare_package() -> Result<()> {
    let module = build_module()?;
    for name in [MODULE, BINDINGS] {
        copy(&module.join(name), &package().join(name))?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(&checkout::root().join(licence), &package().join(licence))?;
    }
    Ok(())
}

fn package() -> PathBuf {
    checkout::root().join("crates/slidebase-wasm/npm")
}

/// `$WASM_RUSTC` is for a machine whose usual compiler cannot be given the target.
fn rustc() -> PathBuf {
    let named = ["WASM_RUSTC", "RUSTC"].into_iter().filter_map(env::var_os).find(|name| !name.is_empty());
    named.unwrap_or_else(|| "rustc".into()).into()
}

pub fn has_target() -> bool {
    let asked = Command::new(rustc()).args(["--print", "target-libdir", "--target", TARGET]).output();
    asked.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// Returns the folder that holds the module and its bindings.
fn build_module() -> Result<PathBuf> {
    ensure!(has_target(), "this needs Rust's WebAssembly target: run `rustup target add {TARGET}`");
    // A folder of its own, so that another compiler does not undo the usual one's work.
    let target_dir = checkout::root().join("target/wasm-module");
    run(checkout::cargo()
        .args(["build", "--locked", "--package", "slidebase-wasm", "--profile", "wasm", "--target", TARGET])
        .arg("--target-dir")
        .arg(&target_dir)
        .env("RUSTC", rustc()))?;
    run(checkout::cargo()
        .args(["run", "--locked", "--package", "slidebase-wasm", "--example", "bind"])
        .arg(target_dir.join(TARGET).join("wasm/slidebase_wasm.wasm"))
        .args([MODULE, BINDINGS].map(|name| target_dir.join(name))))?;
    Ok(target_dir)
}

fn copy(from: &Path, to: &Path) -> Result<u64> {
    fs::copy(from, to).with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// Returns the bytes copied.
fn copy_folder(from: &Path, to: &Path) -> Result<u64> {
    fs::create_dir_all(to).with_context(|| format!("cannot make the folder {}", to.display()))?;
    let mut bytes = 0;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copier = if entry.path().is_dir() { copy_folder } else { copy };
        bytes += copier(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(bytes)
}
