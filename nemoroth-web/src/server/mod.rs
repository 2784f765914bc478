//! The HTTP server: the pages, and the API under `/api/v1/`.

mod calls;
mod guard;
mod pages;
mod refusal;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::any;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use calls::{PATIENCE, Workers};
use guard::Hosts;

/// As much as a program's main thread has, for deep searches.
const STACK_BYTES: usize = 8 << 20;

/// A server for the pages and the [`Api`](crate::Api).
///
/// It answers only requests that name it as their host, and that no other site's page has sent.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: Hosts,
}

impl Server {
    /// Takes the address; with port 0, any free port of it.
    pub fn bind(address: SocketAddr) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Server { address: listener.local_addr()?, listener, hosts: Hosts::new(address.ip()) })
    }

    /// Also answers requests for this host name, beside `localhost` and the server's IP addresses.
    pub fn allow_host(&mut self, name: &str) {
        self.hosts.allow(name);
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a browser on this machine finds the first page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Serves until the process ends. It must not be called from asynchronous code.
    pub fn run(self) -> io::Result<()> {
        let router = Router::new()
            .route("/api/v1/{*name}", any(calls::answer))
            .with_state(Arc::new(Workers::default()))
            .fallback(pages::answer)
            .layer(from_fn_with_state(Arc::new(self.hosts), guard::check));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        runtime.block_on(serve(self.listener, router))
    }
}

/// Like `axum::serve`, which has no time limit for headers.
async fn serve(listener: TcpListener, router: Router) -> io::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // If this fails, answers are only later.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}
