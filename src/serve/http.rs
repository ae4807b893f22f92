//! HTTP on loopback, for this computer's browser alone.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, ORIGIN};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::routes::Router;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::studio::{Effort, Message};

const USUAL_PORT: u16 = 8045;
/// Without the key, a request brings no files.
const MOST_BYTES_TO_LOOK: u64 = 1 << 20;
const KEY_HEADER: &str = "Bastide-Key";
/// No form can send this, so a browser asks our consent before another site does.
const MESSAGE: &str = "application/x-bastide";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";
/// A browser's PDF viewer is itself a page, which the full policy would break.
const PDF_POLICY: &str = "frame-ancestors 'none'";
const PDF: &str = "application/pdf";

pub struct Reply {
    status: u16,
    media_type: &'static str,
    body: Either<Full<Bytes>, Chunks>,
}

impl Reply {
    /// `name` is a file name, or only its extension.
    pub fn file(name: &str, body: impl Into<Bytes>) -> Self {
        let media_type = match name.rsplit('.').next().unwrap_or_default() {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "json" => "application/json",
            "svg" => "image/svg+xml",
            "pdf" => PDF,
            _ => "text/plain; charset=utf-8",
        };
        Self { status: 200, media_type, body: Either::Left(Full::new(body.into())) }
    }

    pub fn refusal(status: u16, why: &str) -> Self {
        Self { status, ..Self::file("txt", why.to_owned()) }
    }

    fn into_response(self) -> hyper::http::Result<Response<Either<Full<Bytes>, Chunks>>> {
        Response::builder()
            .status(self.status)
            .header(CONTENT_TYPE, self.media_type)
            .header(
                "Content-Security-Policy",
                if self.media_type == PDF { PDF_POLICY } else { POLICY },
            )
            .header("Cross-Origin-Resource-Policy", "same-origin")
            .header("X-Content-Type-Options", "nosniff")
            .header("Cache-Control", "no-store")
            .body(self.body)
    }
}

/// The sending end of a reply that is written while the browser reads it.
pub struct Stream(mpsc::Sender<Bytes>);

impl Stream {
    /// Sends something that the browser can do without. False once it has stopped listening.
    pub fn offer(&self, bytes: Bytes) -> bool {
        !matches!(self.0.try_send(bytes), Err(mpsc::error::TrySendError::Closed(_)))
    }

    pub fn finish(&self, bytes: Vec<u8>) {
        // A browser that has gone away needs no answer.
        let _ = self.0.blocking_send(bytes.into());
    }
}

struct Chunks(mpsc::Receiver<Bytes>);

impl Body for Chunks {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<std::result::Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|chunk| chunk.map(|bytes| Ok(Frame::data(bytes))))
    }
}

pub struct Listener {
    socket: TcpListener,
    port: u16,
}

impl Listener {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port| {
            let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            socket.set_nonblocking(true)?;
            Ok(Self { port: socket.local_addr()?.port(), socket })
        };
        let bound: std::io::Result<Self> =
            port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        bound.map_err(|why| {
            let port = port.unwrap_or(USUAL_PORT);
            Error::Usage(format!(
                "cannot listen on port {port}: {why}. `--port 0` takes a free one."
            ))
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers from now on, on threads of its own.
    pub fn answer_with(self, router: Router) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let (runtime, router, port) =
            (runtime.map_err(super::no_threads)?, Arc::new(router), self.port);
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(self.socket) });
        let socket = socket.map_err(super::no_threads)?;
        let accept = async move {
            loop {
                let Ok((connection, _)) = socket.accept().await else {
                    tokio::time::sleep(std::time::Duration::from_millis(100)).await;
                    continue;
                };
                let _ = connection.set_nodelay(true);
                let router = Arc::clone(&router);
                let service = hyper::service::service_fn(move |request| {
                    let reply = handle(request, port, Arc::clone(&router));
                    async { reply.await.unwrap_or_else(|refusal| refusal).into_response() }
                });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).title_case_headers(true);
                tokio::spawn(http.serve_connection(TokioIo::new(connection), service));
            }
        };
        let thread = std::thread::Builder::new().spawn(move || runtime.block_on(accept));
        thread.map(drop).map_err(super::no_threads)
    }
}

async fn handle(
    request: Request<Incoming>,
    port: u16,
    router: Arc<Router>,
) -> std::result::Result<Reply, Reply> {
    let (head, body) = request.into_parts();
    let header =
        |name: &str| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    // A web site can point a name of its own at 127.0.0.1, but cannot choose these headers.
    let is_ours =
        |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_own_host(host, port));
    if !header(HOST.as_str()).is_some_and(|host| is_own_host(host, port))
        || !header(ORIGIN.as_str()).is_none_or(is_ours)
    {
        return Err(Reply::refusal(403, &format!("Open http://127.0.0.1:{port}/ instead.")));
    }
    if matches!(head.method, Method::GET | Method::HEAD) {
        let get = move || router.get(head.uri.path(), head.uri.query().unwrap_or_default());
        return spawn_blocking(get)
            .await
            .map_err(|_| Reply::refusal(500, "This is a fault in bastide."));
    } else if head.method != Method::POST || head.uri.path() != "/ask" {
        return Err(Reply::refusal(405, "Only the page's own requests are taken."));
    } else if header(CONTENT_TYPE.as_str()) != Some(MESSAGE) {
        return Err(Reply::refusal(415, &format!("Send {MESSAGE}.")));
    }
    let has_key = router
        .key
        .as_deref()
        .zip(header(KEY_HEADER))
        .is_some_and(|(own, given)| is_same(own, given));
    let most = MOST_BYTES_TO_LOOK + if has_key { limits::TOTAL_BYTES } else { 0 };
    let too_much = || Reply::refusal(413, &format!("That is more than {} MiB.", most >> 20));
    if body.size_hint().lower() > most {
        return Err(too_much());
    }
    let bytes =
        Limited::new(body, most as usize).collect().await.map_err(|_| too_much())?.to_bytes();
    let message = Message::read(&bytes).map_err(|error| Reply::refusal(400, &error.to_string()))?;
    if message.effort() == Effort::Writes && !has_key {
        return Err(Reply::refusal(
            403,
            match router.key {
                Some(_) => {
                    "To change the set, open the address that `bastide studio` printed, with its key."
                }
                None => "This page only shows the set. To change it, run `bastide studio`.",
            },
        ));
    }
    let (sender, receiver) = mpsc::channel(4);
    spawn_blocking(move || router.ask(&message, has_key, &Stream(sender)));
    Ok(Reply { status: 200, media_type: MESSAGE, body: Either::Right(Chunks(receiver)) })
}

fn is_own_host(host: &str, port: u16) -> bool {
    let (name, written_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && written_port.parse() == Ok(port)
}

/// Takes as long whichever letter is wrong.
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
}
