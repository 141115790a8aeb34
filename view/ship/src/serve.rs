//! Serves a folder to this machine, since browsers run no wasm from a `file:` address.

use crate::{
    error::{Error, Result},
    output::is_inside,
};
use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    path::Path,
    thread,
    time::Duration,
};

const MOST_REQUEST_BYTES: u64 = 64 * 1024;
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    pub(crate) fn bind(port: u16) -> Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok(Self { port: listener.local_addr()?.port(), listener }))
            .map_err(|cause| {
                Error::new(format!("cannot serve on port {port}: {cause}"))
                    .with_help("choose another with --port")
            })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    pub(crate) fn serve(self, folder: &Path) {
        // A thread each, since browsers open connections that they then leave idle.
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                scope.spawn(move || answer(&stream, folder));
            }
        });
    }
}

fn answer(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut lines =
        BufReader::new(stream.take(MOST_REQUEST_BYTES)).lines().map_while(|line| line.ok());
    let request = lines.next().unwrap_or_default();
    // To close with headers unread would reset the connection.
    lines.take_while(|header| !header.is_empty()).for_each(drop);
    stream.write_all(&response(&request, folder))
}

fn response(request: &str, folder: &Path) -> Vec<u8> {
    let mut words = request.split(' ');
    let method = words.next().unwrap_or_default();
    let name = words.next().and_then(requested_file);
    let file = name.and_then(|name| Some((media_type(&name), fs::read(folder.join(name)).ok()?)));
    let (status, (media_type, body)) = match (method, file) {
        ("GET" | "HEAD", Some(file)) => ("200 OK", file),
        ("GET" | "HEAD", None) => ("404 Not Found", ("text/plain", b"no such file\n".to_vec())),
        _ => ("501 Not Implemented", ("text/plain", Vec::new())),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), if method == "HEAD" { &[] } else { &body }].concat()
}

fn requested_file(address: &str) -> Option<String> {
    let mut pieces = address.split('?').next()?.strip_prefix('/')?.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    let name = String::from_utf8(bytes).ok()?;
    if name.is_empty() { Some("index.html".into()) } else { is_inside(&name).then_some(name) }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_is_served_and_nothing_beside_it() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("site");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("index.html"), "page").unwrap();
        fs::write(folder.join("a b.wasm"), "code").unwrap();
        fs::write(root.path().join("notes.txt"), "private").unwrap();

        let server = Server::bind(0).unwrap();
        assert!(server.listener.local_addr().unwrap().ip().is_loopback());
        let ask = |request: &str| {
            let mut client = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
            write!(client, "{request} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            answer(&server.listener.accept().unwrap().0, &folder).unwrap();
            io::read_to_string(client).unwrap()
        };
        assert!(ask("GET /?watch=a.rec").ends_with("\r\n\r\npage"));
        assert!(ask("HEAD /").ends_with("\r\n\r\n"));
        assert!(ask("GET /a%20b.wasm").contains("application/wasm\r\nContent-Length: 4\r\n"));
        assert!(ask("POST /").starts_with("HTTP/1.1 501"));
        let absolute = format!("/{}", root.path().join("notes.txt").display());
        for address in ["/../notes.txt", "/%2e%2e/notes.txt", &absolute, "/%", "/missing"] {
            assert!(ask(&format!("GET {address}")).starts_with("HTTP/1.1 404"), "{address}");
        }
    }

    #[test]
    fn a_port_in_use_is_named() {
        let first = Server::bind(0).unwrap();
        let error = Server::bind(first.port).err().unwrap().to_string();
        assert!(error.contains(&format!("port {}", first.port)) && error.contains("--port"));
    }
}
