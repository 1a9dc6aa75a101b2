//! Generates the body of a derived constant: calls to the runtime's rules, each spanned at the
//! field or option that its error is about.
//!
//! rustc compiles these tokens for every field of every struct, so their number determines the
//! derive's cost.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use crate::ast::{Field, FieldKind, Struct};
use crate::spans::{RuntimePath, locate_at};

pub(crate) struct BodyGenerator<'a>(pub(crate) &'a Struct);

impl BodyGenerator<'_> {
    pub(crate) fn get_runtime_path(&self, span: Span) -> RuntimePath<'_> {
        RuntimePath(self.0.options.runtime_path.as_ref(), span)
    }

    /// Generates the body of `VertexField::SHAPE`.
    pub(crate) fn generate_shape(&self) -> TokenStream {
        let fields: Vec<_> = self.0.get_unskipped_fields().collect();
        let help = "derive `VertexLayout` instead and `flatten` the struct, which makes each field an \
            attribute";
        let (joined, mode) = self.generate_joins(&fields, help);
        self.generate_call(
            get_mode_span(fields[0]),
            "get_joined_shape",
            &[],
            quote!(#joined, #mode),
        )
    }

    /// Generates the body of `VertexLayout::LAYOUT`.
    pub(crate) fn generate_layout(&self) -> TokenStream {
        let (mut body, options) = (TokenStream::new(), &self.0.options);
        if let Some(remote) = &options.remote {
            body.extend(self.0.fields.iter().map(|field| self.generate_type_check(remote, field)));
        }
        if let Some(prefix) = &options.prefix {
            let check = self.generate_call(prefix.span(), "check_prefix", &[], prefix.clone());
            body.extend(quote!(#check;));
        }
        let (span, versions) = (locate_at(self.0.input.ident.span()), &options.runs_on);
        let runtime = self.get_runtime_path(span);
        if !versions.is_empty() {
            body.extend(quote!(let __versions: &[#runtime::Version] = &[#(#versions),*];));
        }

        let mut start = match &options.remote {
            Some(ty) => quote_spanned!(span=> #runtime::__private::start_remote_layout::<#ty>()),
            None => quote_spanned!(span=> #runtime::__private::start_layout::<Self>()),
        };
        start.extend(options.find_key("per_instance").map(|_| quote!(.set_per_instance())));
        let fields: Vec<_> = self.0.get_unskipped_fields().collect();
        // The loop that reports several missing modes costs compile time, so it is conditional.
        let may_lack_mode = |field: &&&Field| {
            field.get_mode().is_none() && !has_default_mode(field.get_read_type())
        };
        let is_loop = fields.iter().filter(may_lack_mode).nth(1).is_some();
        let mut chain = if is_loop { quote!(__builder) } else { start.clone() };
        let mut groups = fields.chunk_by(|_, next| next.kind == FieldKind::Joined).peekable();
        while let Some(group) = groups.next() {
            chain = self.append_attribute(chain, group);
            let (is_last, span) = (groups.peek().is_none(), locate_at(group[0].span));
            if options.find_key("std430").is_some() {
                let receiver = parenthesize_receiver(chain, span);
                chain = quote_spanned!(span=> #receiver.check_std430(#is_last));
            }
            if !versions.is_empty() {
                let receiver = parenthesize_receiver(chain, span);
                chain = quote_spanned!(span=> #receiver.check_versions(__versions, #is_last));
            }
        }
        body.extend(if is_loop {
            quote! {
                let mut __builder = #start.collect_errors();
                while __builder.is_incomplete {
                    __builder = #chain;
                }
                __builder.inner.layout
            }
        } else {
            quote_spanned!(locate_at(fields[fields.len() - 1].span)=> #chain.inner.layout)
        });
        body
    }

    /// Generates a call to `function` in the runtime, whose errors point at `span`.
    fn generate_call(
        &self,
        span: Span,
        function: &str,
        types: &[&Type],
        arguments: TokenStream,
    ) -> TokenStream {
        let span = locate_at(span);
        let (runtime, function) = (self.get_runtime_path(span), Ident::new(function, span));
        quote_spanned!(span=> #runtime::__private::#function::<#(#types),*>(#arguments))
    }

    /// Appends to `chain` the call for `group`: one field and those that join it.
    fn append_attribute(&self, mut chain: TokenStream, group: &[&Field]) -> TokenStream {
        let field @ Field { name, ty, options, .. } = group[0];
        let span = locate_at(field.span);
        if let Some(location) = &options.location {
            chain.extend(quote_spanned!(span=> .set_location(#location)));
        }
        let (receiver, offset) = (parenthesize_receiver(chain, span), self.generate_offset(field));
        if field.kind == FieldKind::Flattened {
            let (read_type, arguments) =
                (field.get_read_type(), self.generate_flatten_options(field));
            quote_spanned!(span=> #receiver.add_flattened::<#read_type, #ty>(#name, #offset, #arguments))
        } else if group.len() > 1 || options.keys.iter().any(|key| key != "location") {
            // A separate constant is evaluated even if another field's options are invalid.
            let checked_field = self.generate_checked_field(group);
            quote_spanned!(span=> #receiver.add_checked_field(const { #checked_field }, #offset))
        } else if let Some(prefix) = &self.0.options.prefix {
            quote_spanned!(span=> #receiver.add_prefixed_field::<#ty>(#name, #offset, ::core::concat!(#prefix, #name)))
        } else {
            quote_spanned!(span=> #receiver.add_field::<#ty>(#name, #offset))
        }
    }

    fn generate_checked_field(&self, group: &[&Field]) -> TokenStream {
        let (field, name, span) = (group[0], &group[0].name, get_mode_span(group[0]));
        let glsl_name = match &self.0.options.prefix {
            Some(prefix) => quote!(::core::concat!(#prefix, #name)),
            None => quote!(#name),
        };
        let checked_field = if group.len() == 1 {
            let mode = field.get_mode().map_or("default".into(), Ident::to_string);
            let (function, name) = (format!("check_{mode}_field"), self.generate_name(field));
            self.generate_call(span, &function, &[field.get_read_type()], quote!(#name, #glsl_name))
        } else {
            let (joined, mode) = self.generate_joins(group, "remove `join`");
            self.generate_call(span, "check_joined_field", &[], quote!(#joined, #glsl_name, #mode))
        };
        let Some(name) = &field.options.name else { return checked_field };
        self.generate_call(name.span(), "rename_field", &[], quote!(#checked_field, #name))
    }

    /// Returns `fields`, joined into one, and the `Option<Mode>` of the first. `help` is the
    /// alternative that an error suggests.
    fn generate_joins(&self, fields: &[&Field], help: &str) -> (TokenStream, TokenStream) {
        let runtime = self.get_runtime_path(Span::call_site());
        let mode = fields[0].get_mode().map_or(quote!(::core::option::Option::None), |key| {
            let key = key.to_string();
            let variant = Ident::new(&(key[..1].to_uppercase() + &key[1..]), Span::call_site());
            quote!(::core::option::Option::Some(#runtime::Mode::#variant))
        });
        let generate_field = |field: &Field| {
            let (name, offset) = (self.generate_name(field), self.generate_offset(field));
            let types = [field.get_read_type()];
            self.generate_call(field.span, "describe_field", &types, quote!(#name, #offset))
        };
        let joined = fields[1..].iter().fold(generate_field(fields[0]), |joined, field| {
            let next = generate_field(field);
            self.generate_call(field.span, "join_field", &[], quote!(#joined, #next, #mode, #help))
        });
        (joined, mode)
    }

    /// Generates the field's name as a string, passed through the checks of `as` if it has one.
    fn generate_name(&self, Field { name, ty, options, .. }: &Field) -> TokenStream {
        let Some(read_type) = &options.read_as else { return quote!(#name) };
        let (stored, read) = (self.generate_type_info(ty), self.generate_type_info(read_type));
        let arguments = quote!(#name, #stored, #read);
        self.generate_call(read_type.span(), "check_read_as", &[ty, read_type], arguments)
    }

    fn generate_type_info(&self, ty: &Type) -> TokenStream {
        let runtime = self.get_runtime_path(Span::call_site());
        let probe = quote!(#runtime::__private::Probe::<#ty>);
        quote!({
            use #runtime::__private::ProbeFallback as _;
            (#probe::SCALAR, #probe::PRIMITIVE, #probe::IS_POINTER | #probe::HAS_POINTER_ELEMENT)
        })
    }

    /// Generates the last two arguments of `add_flattened`.
    fn generate_flatten_options(&self, Field { ty, options, .. }: &Field) -> TokenStream {
        let prefix = options.prefix.as_ref().map_or(quote!(""), |prefix| {
            self.generate_call(prefix.span(), "check_prefix", &[], prefix.clone())
        });
        let Some(read_type) = &options.read_as else {
            return quote!(#prefix, ::core::option::Option::None);
        };
        let (runtime, info) =
            (self.get_runtime_path(Span::call_site()), self.generate_type_info(ty));
        quote!(#prefix, {
            use #runtime::__private::ProbeFallback as _;
            ::core::option::Option::Some((#runtime::__private::Probe::<#read_type, #ty>::IS_REMOTE, #info))
        })
    }

    fn generate_offset(&self, Field { member, .. }: &Field) -> TokenStream {
        match &self.0.options.remote {
            Some(remote) => quote!(::core::mem::offset_of!(#remote, #member)),
            None => quote!(::core::mem::offset_of!(Self, #member)),
        }
    }

    /// Compares the type of `field` with that in `remote`, in a closure that is never called. That
    /// also suppresses the `dead_code` warning for the field.
    fn generate_type_check(&self, remote: &Type, field: &Field) -> TokenStream {
        let (member, span) = (&field.member, locate_at(field.ty.span()));
        // Both `offset_of!` and the field access would report a missing field. rustc omits the
        // second error if the type depends on the offset, which generic parameters do not allow.
        let remote = if self.0.input.generics.params.is_empty() {
            let offset = self.generate_offset(field);
            quote!(<[#remote; #offset] as ::core::iter::IntoIterator>::Item)
        } else {
            remote.to_token_stream()
        };
        let remote_field = quote_spanned!(span=> &raw const (__remote.#member));
        let arguments = quote!(&raw const __local.#member, #remote_field);
        let check = self.generate_call(span, "assert_same_type", &[], arguments);
        quote!(let _ = |__local: &Self, __remote: &#remote| #check;)
    }
}

/// A method call's span starts at its receiver, so the parentheses move it to `span`.
fn parenthesize_receiver(chain: TokenStream, span: Span) -> Group {
    let mut receiver = Group::new(Delimiter::Parenthesis, chain);
    receiver.set_span(span);
    receiver
}

/// Returns `true` if `ty` is spelled as a type that requires no mode. A wrong result, as for an
/// alias, changes only the number of errors per compilation.
fn has_default_mode(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => has_default_mode(&array.elem),
        Type::Path(ty) if let Some(name) = ty.path.get_ident() => {
            matches!(name.to_string().as_str(), "f32" | "f64" | "i32" | "u32")
        }
        _ => false,
    }
}

fn get_mode_span(field: &Field) -> Span {
    field.get_mode().map_or(field.span, Ident::span)
}
