//! `include_shader!`: parses a shader's input declarations, and generates a call that validates
//! them with the runtime's `const` rules.

mod arguments;
mod parser;

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Error;

use crate::errors::Errors;
use crate::fragments::parenthesize_fragments;
use crate::spans::{RuntimePath, locate_at};
use arguments::Arguments;
use parser::{Declaration, ParseError};

const MAX_FILE_SIZE: u64 = 1 << 20;

pub(crate) fn expand_include(tokens: TokenStream) -> TokenStream {
    syn::parse2(tokens).and_then(|arguments| generate_check(&arguments)).unwrap_or_else(|error| {
        let errors = Errors(vec![error]).into_compile_errors();
        quote!({ #errors })
    })
}

fn generate_check(arguments: &Arguments) -> syn::Result<TokenStream> {
    let Arguments { runtime_path, path, buffers, defines, version, constants, by_location } =
        arguments;
    let (file_name, span) = (path.value(), locate_at(path.span()));
    let file =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(&file_name);
    let bytes = read_file(&file)
        .map_err(|error| Error::new(path.span(), format!("cannot read {file_name}: {error}")))?;
    // GLSL allows non-ASCII bytes only in comments, where their encoding is irrelevant.
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_prefix('\u{FEFF}');
    let permutations = parser::parse_shader(text, defines, version.as_deref()).map_err(
        |ParseError { line, message }| {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            Error::new(path.span(), format!("cannot parse {file_name}{line}: {message}"))
        },
    )?;

    let buffers = buffers.iter().map(|(ty, name)| {
        let ty = parenthesize_fragments(ty);
        let buffer = quote!(const { &<#ty as #runtime_path::VertexLayout>::LAYOUT }.per_vertex());
        let Some(name) = name else { return buffer };
        let span = locate_at(name.span());
        let runtime = RuntimePath(Some(runtime_path), span);
        quote_spanned!(span=> #runtime::__private::rename_buffer(#buffer, #name))
    });
    let runtime = RuntimePath(Some(runtime_path), span);
    let checks = permutations.iter().map(|(condition, inputs)| {
        let inputs = inputs.iter().map(|input| {
            let Declaration { line, name, glsl_type, array_len, inner_array_len, location } = input;
            let location = location.map_or(-1, i64::from);
            quote!((#line, #name, #glsl_type, #array_len, #inner_array_len, #location))
        });
        quote_spanned! {span=>
            #runtime::__private::check_shader((#file_name, #condition), [#(#inputs),*], __buffers, __constants, #by_location);
        }
    });
    let file = file.to_string_lossy();
    Ok(quote!({
        const _: () = {
            // Makes Cargo rebuild the crate when the file changes.
            let _ = ::core::include_bytes!(#file);
            let __buffers = &[#(#buffers),*];
            let __constants = &[#(#constants),*];
            #(#checks)*
        };
        #text
    }))
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{error}; use a path relative to the crate's `Cargo.toml`"))?;
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err("it exceeds the limit of 1 MiB; use `include_str!`, which is unchecked".into());
    }
    Ok(bytes)
}
