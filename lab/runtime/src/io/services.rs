//! The services of input and output. `Lab.Prim` gives their Haskell types.
//!
//! A service that fails raises the `IOError` itself, so built code checks no status.

use std::io::{self, SeekFrom};
use std::mem;

use super::error::{Cause, ErrorType};
use super::files::Mode;
use super::handle::{Buffering, Handle, State};
use super::{Io, IoError, STDOUT, to_char};
use crate::bytes::Bytes;
use crate::running::serve;
use crate::{exceptions, signals};

/// The encoding of `BufferMode` in a word; a positive word is the size of a block.
const NO_BUFFERING: i64 = -2;
const LINE_BUFFERING: i64 = -1;

/// Runs `body` while signals are deferred.
#[inline(always)]
fn with_io<T>(body: impl FnOnce(&mut Io) -> T) -> T {
    signals::defer_during(|| {
        serve(|running| {
            running.io.is_dirty = true;
            Ok(body(&mut running.io))
        })
    })
}

/// An operation on the handle at `index`; `location` is its name in an error.
#[inline(always)]
fn operate<T>(index: usize, location: &'static str, body: impl FnOnce(&mut Io) -> Result<T, Cause>) -> T {
    with_io(body).unwrap_or_else(|cause| raise_on_handle(cause, location, index))
}

#[cold]
fn raise_on_handle(cause: Cause, location: &'static str, index: usize) -> ! {
    let error = serve(|running| {
        IoError::new(cause, location, running.io.handles.get(index).map_or("", |handle| &handle.name))
    });
    exceptions::raise_io_error(error, Some(index))
}

#[inline(always)]
fn on_open<T>(index: usize, location: &'static str, body: impl FnOnce(&mut Handle) -> Result<T, Cause>) -> T {
    operate(index, location, |io| {
        let handle = io.get_handle(index)?;
        handle.check_open()?;
        body(handle)
    })
}

#[inline(always)]
fn on_input<T>(
    index: usize,
    location: &'static str,
    body: impl FnOnce(&mut Handle) -> Result<T, Cause>,
) -> T {
    operate(index, location, |io| {
        let handle = io.get_input_handle(index)?;
        handle.begin_read()?;
        body(handle)
    })
}

#[inline(always)]
fn on_output(index: usize, location: &'static str, body: impl FnOnce(&mut Handle) -> Result<(), Cause>) {
    operate(index, location, |io| {
        let handle = io.get_handle(index)?;
        handle.begin_write()?;
        body(handle)
    });
}

pub extern "C" fn push_path_char(code: u64) {
    with_io(|io| io.path.push(to_char(code)));
}

pub extern "C" fn open_file(mode: usize) -> i64 {
    let mode = Mode::from_repr(mode).expect("the library passes a valid mode");
    let cause = match with_io(|io| io.open_file(mode)) {
        Ok(index) => return index as i64,
        Err(cause) => cause,
    };
    let path = with_io(|io| mem::take(&mut io.path));
    let location = if mode == Mode::CreateNew { "openTempFile" } else { "openFile" };
    match serve(move |_| IoError::new(cause, location, &path)) {
        IoError { error_type: ErrorType::AlreadyExists, .. } if mode == Mode::CreateNew => -1,
        error => exceptions::raise_io_error(error, None),
    }
}

pub extern "C" fn close(index: usize) {
    operate(index, "hClose", |io| io.close(index));
}

pub extern "C" fn close_on_unwind(index: usize) {
    with_io(|io| io.handles[index].closes_on_unwind = true);
}

pub fn get_handle_count() -> usize {
    serve(|running| Ok(running.io.handles.len()))
}

/// Called when a `Try` has caught an exception; `first_index` is the count of handles when it started.
pub fn close_abandoned_handles(first_index: usize) {
    with_io(|io| {
        for index in first_index..io.handles.len() {
            if io.handles[index].closes_on_unwind {
                // The exception that is being raised is the one to report.
                let _ = io.close(index);
            }
        }
    });
}

pub extern "C" fn put_stdout_char(code: u64) {
    put_char(STDOUT, code);
}

#[inline]
pub extern "C" fn put_char(index: usize, code: u64) {
    on_output(index, "hPutStr", |handle| handle.write_char(to_char(code)));
}

pub extern "C" fn put_bytes(index: usize, bytes: Bytes, offset: usize, count: usize) {
    on_output(index, "hPutBuf", |handle| handle.write_bytes(bytes.get_range(offset, count)));
}

pub extern "C" fn flush(index: usize) {
    on_output(index, "hFlush", Handle::flush);
}

pub extern "C" fn get_char(index: usize) -> u64 {
    on_input(index, "hGetChar", |handle| handle.read_char()?.ok_or(Cause::END_OF_FILE)).into()
}

pub extern "C" fn peek_char(index: usize) -> u64 {
    on_input(index, "hLookAhead", |handle| handle.peek_char()?.ok_or(Cause::END_OF_FILE)).0.into()
}

pub extern "C" fn is_at_end(index: usize) -> u64 {
    on_input(index, "hIsEOF", Handle::is_at_end).into()
}

pub extern "C" fn wait_for_input(index: usize, timeout_ms: i64) -> u64 {
    let is_ready = on_input(index, "hWaitForInput", |handle| {
        let timeout_ms = timeout_ms.clamp(-1, i32::MAX.into()) as i32;
        if handle.get_unread().is_empty() && !handle.device.wait_until_readable(timeout_ms)? {
            return Ok(false);
        }
        if handle.is_at_end()? { Err(Cause::END_OF_FILE) } else { Ok(true) }
    });
    is_ready.into()
}

fn get_heap_limit() -> usize {
    serve(|running| Ok(running.heap.limit))
}

pub extern "C" fn get_line(index: usize) {
    let heap_limit = get_heap_limit();
    let line = on_input(index, "hGetLine", |handle| {
        // A character of a `String` takes at least 16 bytes of the heap.
        let bytes = handle.read_line(heap_limit)?;
        match bytes.len() > heap_limit / 16 {
            true => Err(crate::Failure::HeapExhausted { limit: heap_limit }.into()),
            false => handle.decode(&bytes),
        }
    });
    with_io(|io| io.results = vec![line]);
}

pub extern "C" fn get_line_bytes(index: usize) -> Bytes {
    let heap_limit = get_heap_limit();
    Bytes::from_slice(&on_input(index, "hGetLine", |handle| handle.read_line(heap_limit)))
}

pub extern "C" fn get_bytes(index: usize, mut bytes: Bytes, offset: usize, limit: usize) -> usize {
    on_input(index, "hGetBufSome", |handle| {
        let read = if limit == 0 { &[] } else { handle.read_bytes(limit)? };
        bytes.get_range_mut(offset, read.len()).copy_from_slice(read);
        Ok(read.len())
    })
}

pub extern "C" fn semi_close(index: usize) {
    operate(index, "hGetContents", |io| {
        let handle = io.get_handle(index)?;
        handle.begin_read()?;
        handle.state = State::SemiClosed;
        Ok(())
    });
}

pub extern "C" fn get_contents_char(index: usize) -> i64 {
    let character = operate(index, "hGetContents", |io| io.read_contents(index, Handle::read_char));
    character.flatten().map_or(-1, |character| character as i64)
}

pub extern "C" fn get_contents_bytes(index: usize) -> Bytes {
    let chunk = operate(index, "hGetContents", |io| {
        io.read_contents(index, |handle| Ok(handle.read_bytes(usize::MAX)?.to_vec()))
    });
    Bytes::from_slice(&chunk.unwrap_or_default())
}

pub extern "C" fn set_buffering(index: usize, mode: i64) {
    on_open(index, "hSetBuffering", |handle| {
        handle.buffering = match mode {
            NO_BUFFERING => Buffering::None,
            LINE_BUFFERING => Buffering::Line,
            size => Buffering::Block((size > 0).then_some(size as u64)),
        };
        if handle.is_readable() {
            handle.set_terminal_flag(libc::ICANON, mode != NO_BUFFERING);
        }
        handle.flush()
    });
}

pub extern "C" fn get_buffering(index: usize) -> i64 {
    match on_open(index, "hGetBuffering", |handle| Ok(handle.buffering)) {
        Buffering::None => NO_BUFFERING,
        Buffering::Line => LINE_BUFFERING,
        Buffering::Block(size) => size.unwrap_or(0) as i64,
    }
}

pub extern "C" fn set_binary(index: usize, is_binary: u64) {
    on_open(index, "hSetBinaryMode", |handle| {
        handle.is_binary = is_binary != 0;
        Ok(())
    });
}

pub extern "C" fn set_echo(index: usize, echoes: u64) {
    on_open(index, "hSetEcho", |handle| {
        handle.set_terminal_flag(libc::ECHO, echoes != 0);
        Ok(())
    });
}

/// A bit for each constructor of `Property` in `System.IO`, lowest first.
pub extern "C" fn get_properties(index: usize) -> u64 {
    let properties = with_io(|io| {
        let Ok(handle) = io.get_handle(index) else {
            return [false, true, false, false, false, false, false];
        };
        let terminal = handle.device.get_terminal_settings();
        [
            handle.state == State::Open,
            handle.state == State::Closed,
            handle.is_readable(),
            handle.mode != Mode::Read,
            handle.mode != Mode::Append && handle.device.is_seekable(),
            terminal.is_some(),
            terminal.is_some_and(|settings| settings.c_lflag & libc::ECHO != 0),
        ]
    });
    properties.into_iter().rfold(0, |bits, property| bits << 1 | u64::from(property))
}

pub extern "C" fn get_name(index: usize) {
    with_io(|io| {
        io.set_results([io.handles.get(index).map(|handle| handle.name.to_string()).unwrap_or_default()])
    });
}

/// `origin` is the position of a constructor of `SeekMode`.
pub extern "C" fn seek(index: usize, origin: u64, offset: i64) -> u64 {
    on_open(index, "hSeek", |handle| {
        handle.begin_seek()?;
        handle.device.seek(match origin {
            0 => SeekFrom::Start(offset as u64),
            1 => SeekFrom::Current(offset),
            _ => SeekFrom::End(offset),
        })
    })
}

pub extern "C" fn get_size(index: usize) -> u64 {
    on_open(index, "hFileSize", |handle| {
        if !handle.device.is_seekable() {
            return Err(Cause::Detected(ErrorType::InappropriateType, "not a regular file"));
        }
        handle.flush()?;
        handle.device.get_size()
    })
}

pub extern "C" fn set_size(index: usize, size: i64) {
    on_output(index, "hSetFileSize", |handle| {
        handle.flush()?;
        handle.device.set_size(size.try_into().map_err(|_| io::Error::from_raw_os_error(libc::EINVAL))?)
    });
}

pub extern "C" fn load_command_line() -> usize {
    with_io(|io| io.set_results(io.command_line.clone()))
}

pub extern "C" fn load_environment() -> usize {
    let strings = std::env::vars_os().flat_map(|(name, value)| [name, value]);
    with_io(|io| io.set_results(strings.map(|string| string.to_string_lossy().into_owned())))
}

pub extern "C" fn get_result_length(index: usize) -> usize {
    serve(|running| Ok(running.io.results[index].len()))
}

pub extern "C" fn get_result_char(index: usize, position: usize) -> u64 {
    serve(|running| Ok(running.io.results[index][position].into()))
}
