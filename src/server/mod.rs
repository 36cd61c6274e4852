//! The workbench on loopback: the embedded page, and one WebSocket and one [`Workbench`] for each tab.

mod guard;

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
    time::Instant,
};

use axum::{
    Router,
    body::Bytes,
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::get,
    serve::ListenerExt,
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use rust_embed::Embed;
use tokio::{sync::Semaphore, task};

use crate::{
    life::{Error, Result},
    workbench::{MAX_MESSAGE_BYTES, Workbench},
};

/// Browsers keep autosaves by address, so the port should be the same every time.
pub(crate) const USUAL_PORT: u16 = 8323;
const SPARE_PORTS: u16 = 20;
const MAX_TABS: usize = 64;

#[derive(Embed)]
#[folder = "web"]
struct PageFiles;

pub(crate) struct Server {
    listener: TcpListener,
    given: Option<Bytes>,
}

struct Shared {
    /// The board that was named on the command line.
    given: Option<Bytes>,
    tabs: Arc<Semaphore>,
    /// The global pool counts the thread that serves among its own, and would wait for it.
    pool: ThreadPool,
}

impl Server {
    /// With no port named, takes the usual one or the first that is free after it.
    pub fn bind(port: Option<u16>, given: Option<String>) -> Result<Self> {
        let ports = port.map_or(USUAL_PORT..=USUAL_PORT + SPARE_PORTS, |port| port..=port);
        for port in ports.clone() {
            match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
                Ok(listener) => return Ok(Self { listener, given: given.map(Bytes::from) }),
                Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
                Err(error) => return Err(Error::from(error).about(format_args!("cannot listen on port {port}"))),
            }
        }
        let advice = "name another with --port, or let --port 0 pick a free one";
        Err(Error::invalid(format!("port {} is in use; {advice}", ports.start())))
    }

    pub fn port(&self) -> Result<u16> {
        Ok(self.listener.local_addr()?.port())
    }

    pub fn url(&self) -> Result<String> {
        Ok(format!("http://{}/{}", self.listener.local_addr()?, if self.given.is_some() { "#given" } else { "" }))
    }

    /// Serves until the process ends.
    pub fn serve(self) -> Result<()> {
        let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        let pool = pool.map_err(|error| Error::invalid(format!("cannot start threads: {error}")))?;
        let router = Router::new()
            .route("/socket", get(connect))
            .route("/given", get(given))
            .fallback(get(asset))
            .layer(middleware::from_fn(guard::check))
            .with_state(Arc::new(Shared { given: self.given, tabs: Arc::new(Semaphore::new(MAX_TABS)), pool }));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Without this, the tail of a frame can wait 40 ms for an acknowledgement. Failing only costs that time.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| drop(tcp.set_nodelay(true)));
            Ok(axum::serve(listener, router).await?)
        })
    }
}

async fn asset(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    match PageFiles::iter().find(|name| name == wanted).and_then(|name| PageFiles::get(&name)) {
        Some(file) => ([(CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}

async fn given(State(shared): State<Arc<Shared>>) -> Result<Bytes, StatusCode> {
    shared.given.clone().ok_or(StatusCode::NOT_FOUND)
}

async fn connect(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(permit) = shared.tabs.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, format!("At most {MAX_TABS} tabs can be open.")).into_response();
    };
    upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(async |socket| {
        converse(socket, shared).await;
        drop(permit);
    })
}

/// If the workbench panics, only this connection ends, and the page starts another from its autosave.
async fn converse(mut socket: WebSocket, shared: Arc<Shared>) {
    let (mut workbench, start) = (Workbench::default(), Instant::now());
    while let Some(Ok(message)) = socket.recv().await {
        let Message::Binary(request) = message else { continue };
        let shared = shared.clone();
        let exchange = task::spawn_blocking(move || {
            let update = shared.pool.install(|| workbench.exchange(&request, &|| start.elapsed()));
            (workbench, update)
        });
        let Ok((returned, update)) = exchange.await else { return };
        workbench = returned;
        if socket.send(Message::Binary(update.into())).await.is_err() {
            return;
        }
    }
}
