//! Writes the static site: `write-site FOLDER WASM LICENCES`. `build-site` runs it.
//!
//! All but the top files go into a folder that is named by their checksum. Each top file names that
//! folder, so a page can never load the files of another build.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nemoroth_core::Diagram;
use nemoroth_web::shell::{PAGES, Page};
use walkdir::WalkDir;

/// Contents by path, with `/` between folders.
type Files = BTreeMap<String, Vec<u8>>;

const SERVICE_WORKER: &str = "service-worker.js";
const THIRD_PARTY: &str = "THIRD-PARTY.txt";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [folder, wasm, licences] = &arguments[..] else {
        bail!("usage: write-site FOLDER WASM LICENCES")
    };
    let folder = Path::new(folder);
    let wasm = fs::read(wasm).context("cannot read the WebAssembly module")?;
    let third_party = fs::read(licences).context("cannot read the licences of its crates")?;
    let files = site(wasm, third_party)?;
    refuse_to_replace(folder, &files)?;
    // A host that serves the folder meanwhile never has a page before the files that it names.
    let (inner, top): (Vec<_>, Vec<_>) = files.iter().partition(|(path, _)| path.contains('/'));
    for (path, content) in inner.into_iter().chain(top) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Wrote the site to {}. Serve that folder from any static host.", folder.display());
    Ok(())
}

fn site(wasm: Vec<u8>, third_party: Vec<u8>) -> Result<Files> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut inner = read_all(&here.join("../pages"))?;
    inner.extend(read_all(&here.join("static"))?);
    inner.insert("engine/nemoroth.wasm".to_owned(), wasm);
    inner.insert("embed/pieces.svg".to_owned(), Diagram::artwork().into_bytes());
    inner.insert(THIRD_PARTY.to_owned(), third_party);

    let mut text_of = |name| -> Result<String> {
        Ok(String::from_utf8(inner.remove(name).context("a template is missing")?)?)
    };
    let shell = text_of("shell.html")?
        .replace("</title>\n", &format!("</title>\n{}", text_of("head.html")?));
    let mut top = read_all(&here.join("top"))?;
    top.extend(PAGES.iter().map(|page| (file_name(page), html(page, &shell).into_bytes())));
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        inner.insert(licence.to_owned(), fs::read(here.join("../..").join(licence))?);
    }

    let mut checksum = crc32fast::Hasher::new();
    for (path, content) in inner.iter().chain(&top) {
        checksum.update(path.as_bytes());
        checksum.update(content);
    }
    let build = format!("static-{:08x}", checksum.finalize());
    let mut files: Files =
        inner.into_iter().map(|(path, content)| (format!("{build}/{path}"), content)).collect();
    // A host may not serve the other files, which only a programmer needs.
    let is_used = |path: &&String| {
        let is_for_programmers = path.ends_with(".ts") || *path == "package.json";
        let is_licence = path.contains("LICENSE") || path.ends_with(THIRD_PARTY);
        !is_for_programmers && !is_licence && *path != SERVICE_WORKER
    };
    let used: Vec<_> = files.keys().chain(top.keys()).filter(is_used).cloned().collect();
    for (path, content) in top {
        let text = String::from_utf8(content)?
            .replace("../static/", "/static/")
            .replace("\"/static/", &format!("\"./{build}/"))
            .replace("{{version}}", env!("CARGO_PKG_VERSION"))
            .replace("{{files}}", &used.join(" "));
        files.insert(path, text.into_bytes());
    }
    Ok(files)
}

fn read_all(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(path, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Not every host finds a page without its extension, or a folder's index.
fn file_name(page: &Page) -> String {
    match page.path.trim_start_matches('/') {
        "" => "index.html".to_owned(),
        name => format!("{name}.html"),
    }
}

fn html(page: &Page, shell: &str) -> String {
    PAGES.iter().fold(page.html(shell), |html, linked| {
        let link = |address: &str| format!("href=\"{address}\"");
        html.replace(&link(linked.path), &link(&file_name(linked)))
    })
}

/// Only the files of an earlier build are replaced. Each of its top files names its inner folder.
fn refuse_to_replace(folder: &Path, files: &Files) -> Result<()> {
    for path in files.keys().filter(|path| !path.contains('/')).map(|path| folder.join(path)) {
        let is_ours =
            |text: String| text.contains("\"./static-") && text.to_lowercase().contains("nemoroth");
        ensure!(
            !path.exists() || fs::read_to_string(&path).is_ok_and(is_ours),
            "{} is not from an earlier build of the site; choose another folder",
            path.display()
        );
    }
    Ok(())
}
