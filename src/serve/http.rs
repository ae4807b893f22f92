//! HTTP on loopback, for this computer's browser alone.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use tiny_http::{Method, StatusCode};

use super::STACK_BYTES;
use crate::base::error::{Error, Result};

const USUAL_PORT: u16 = 8045;
const MOST_BODY_BYTES: usize = 64 << 10;
/// tiny_http discards an unread body through a buffer of the length that the request claims.
const MOST_DISCARDED_BYTES: usize = 64 << 20;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";
/// A browser's PDF viewer is itself a page, which the full policy would break.
const PDF_POLICY: &str = "frame-ancestors 'none'";
const PDF: &str = "application/pdf";
const JSON: &str = "application/json";

pub struct Request<'a> {
    pub path: &'a str,
    pub query: &'a str,
    /// The JSON of a POST.
    pub body: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    media_type: &'static str,
    body: Arc<[u8]>,
}

impl Reply {
    /// `name` is a file name, or only its extension.
    pub fn file(name: &str, body: impl AsRef<[u8]>) -> Self {
        let media_type = match name.rsplit('.').next().unwrap_or_default() {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "json" => JSON,
            "svg" => "image/svg+xml",
            "pdf" => PDF,
            "ttf" => "font/ttf",
            _ => "text/plain; charset=utf-8",
        };
        Self { status: 200, media_type, body: body.as_ref().into() }
    }

    pub fn json(document: &serde_json::Value) -> Self {
        Self::file("json", document.to_string())
    }

    pub fn refusal(status: u16, why: &str) -> Self {
        Self { status, ..Self::file("txt", why) }
    }

    /// Written here because tiny_http's own replies cannot close the connection. Its thread pool
    /// can leave a new connection waiting for as long as others stay open.
    fn to_bytes(&self, with_body: bool) -> Vec<u8> {
        let Self { status, media_type, body } = self;
        let head = format!(
            "HTTP/1.1 {status} {}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
             Content-Security-Policy: {}\r\nCross-Origin-Resource-Policy: same-origin\r\n\
             X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\n\
             Connection: close\r\n\r\n",
            StatusCode(*status).default_reason_phrase(),
            body.len(),
            if *media_type == PDF { PDF_POLICY } else { POLICY },
        );
        [head.as_bytes(), if with_body { body } else { &[] }].concat()
    }
}

pub struct Listener {
    server: tiny_http::Server,
    port: u16,
}

impl Listener {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let refuse = |why: &dyn std::fmt::Display| {
            let port = port.unwrap_or(USUAL_PORT);
            Error::Usage(format!(
                "cannot listen on port {port}: {why}. `--port 0` takes a free one."
            ))
        };
        let socket = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let socket = socket.map_err(|why| refuse(&why))?;
        let port = socket.local_addr().map_err(|why| refuse(&why))?.port();
        let server = tiny_http::Server::from_listener(socket, None).map_err(|why| refuse(&why))?;
        Ok(Self { server, port })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers from now on, each request on a thread of its own, since some wait for a save.
    pub fn answer_with(
        self,
        answer: impl Fn(Request) -> Reply + Send + Sync + 'static,
    ) -> Result<()> {
        let (Self { server, port }, answer) = (self, Arc::new(answer));
        let accept = move || {
            for request in server.incoming_requests() {
                let answer = Arc::clone(&answer);
                // If no thread can be had, dropping the request answers it with an error.
                let worker = thread::Builder::new().stack_size(STACK_BYTES);
                let _ = worker.spawn(move || handle(request, port, &*answer));
            }
        };
        thread::Builder::new().spawn(accept).map(drop).map_err(super::no_threads)
    }
}

fn handle(mut request: tiny_http::Request, port: u16, answer: &dyn Fn(Request) -> Reply) {
    if request.body_length().is_some_and(|length| length > MOST_DISCARDED_BYTES) {
        return std::mem::forget(request);
    }
    let reply = admit(&mut request, port).map_or_else(std::convert::identity, |body| {
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        answer(Request { path, query, body })
    });
    let bytes = reply.to_bytes(*request.method() != Method::Head);
    let mut browser = request.into_writer();
    // A browser that has gone away needs no answer.
    let _ = browser.write_all(&bytes).and_then(|()| browser.flush());
}

/// The request's body, if it has one, or the refusal that it deserves.
fn admit(
    request: &mut tiny_http::Request,
    port: u16,
) -> std::result::Result<Option<Vec<u8>>, Reply> {
    let header = |name| {
        let found = request.headers().iter().find(|header| header.field.equiv(name));
        found.map_or("", |header| header.value.as_str())
    };
    // A web site can point a name of its own at 127.0.0.1, but cannot choose this header.
    if !is_own_host(header("Host"), port) {
        return Err(Reply::refusal(403, &format!("Open http://127.0.0.1:{port}/ instead.")));
    }
    match request.method() {
        Method::Get | Method::Head => Ok(None),
        // Browsers let no other site post JSON without our consent.
        Method::Post if header("Content-Type").starts_with(JSON) => {
            let mut body = Vec::new();
            match request.as_reader().take(MOST_BODY_BYTES as u64 + 1).read_to_end(&mut body) {
                Ok(0..=MOST_BODY_BYTES) => Ok(Some(body)),
                Ok(_) => Err(Reply::refusal(413, "That is too much for one tile.")),
                Err(_) => Err(Reply::refusal(400, "The request was cut short.")),
            }
        }
        Method::Post => Err(Reply::refusal(415, "Send application/json.")),
        _ => Err(Reply::refusal(405, "The preview changes nothing.")),
    }
}

fn is_own_host(host: &str, port: u16) -> bool {
    let (name, written_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && written_port.parse() == Ok(port)
}
