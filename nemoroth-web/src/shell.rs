//! The pages, and the frame that they share. The server and the static site both make them here.
//!
//! Another host does the same. It fills in this crate's `pages/shell.html` for each page, serves the
//! rest of that folder under `/static/`, and gives the calls under `/api/v1/` to an
//! [`Api`](crate::Api).
//!
//! ```
//! use nemoroth_web::shell::PAGES;
//!
//! let shell = std::fs::read_to_string("pages/shell.html")?;
//! let page = PAGES.iter().find(|page| page.path == "/analysis").unwrap();
//! assert!(page.html(&shell).contains("<title>Analysis"));
//! # Ok::<(), std::io::Error>(())
//! ```

use nemoroth_core::Diagram;

/// One page of the board.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// Its address on the server, as `shell.html` links to it.
    pub path: &'static str,
    folder: &'static str,
    title: &'static str,
}

/// Every page.
pub const PAGES: &[Page] = &[
    Page { path: "/", folder: "play", title: "Play" },
    Page { path: "/games", folder: "games", title: "Games" },
    Page { path: "/analysis", folder: "analysis", title: "Analysis" },
    Page { path: "/editor", folder: "editor", title: "Editor" },
    Page { path: "/learn", folder: "learn", title: "Learn" },
    Page { path: "/puzzles", folder: "puzzles", title: "Puzzles" },
    Page { path: "/drill", folder: "drill", title: "Drill" },
    Page { path: "/practice", folder: "practice", title: "Checkmate practice" },
];

impl Page {
    /// The page's HTML, given the text of `shell.html`.
    pub fn html(&self, shell: &str) -> String {
        shell
            .replace("{{page}}", self.folder)
            .replace("{{title}}", self.title)
            .replace("{{artwork}}", &Diagram::artwork())
            .replace("{{rules}}", &crate::api::rules::listing().to_string())
    }
}
