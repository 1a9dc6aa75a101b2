//! The parsed struct.

use std::mem;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Index, Member, Token, Type};

use crate::attr::{self, Options};
use crate::errors::Errors;
use crate::fragments::parenthesize_type;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DerivedTrait {
    VertexLayout,
    VertexField,
}

pub(crate) struct Struct {
    /// The input, without the fields of a struct.
    pub(crate) input: DeriveInput,
    pub(crate) derived_trait: DerivedTrait,
    pub(crate) options: Options,
    pub(crate) fields: Vec<Field>,
}

pub(crate) struct Field {
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) member: Member,
    /// `member` as a string, without `r#`.
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) ty: Type,
    pub(crate) kind: FieldKind,
    pub(crate) options: Options,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FieldKind {
    Attribute,
    Joined,
    Flattened,
    Skipped,
}

impl Struct {
    pub(crate) fn from_syn(
        mut input: DeriveInput,
        derived_trait: DerivedTrait,
        errors: &mut Errors,
    ) -> Self {
        let (struct_target, field_target) = match derived_trait {
            DerivedTrait::VertexLayout => (&attr::LAYOUT_STRUCT, &attr::LAYOUT_FIELD),
            DerivedTrait::VertexField => (&attr::FIELD_TYPE_STRUCT, &attr::FIELD_TYPE_FIELD),
        };
        let options = Options::parse_attributes(&input.attrs, struct_target, errors);
        let fields = match &mut input.data {
            Data::Struct(data) => mem::replace(&mut data.fields, Fields::Unit),
            _ => Fields::Unit,
        };
        let mut parsed = Self { input, derived_trait, options, fields: Vec::new() };
        for field in fields {
            let options = Options::parse_attributes(&field.attrs, field_target, errors);
            parsed.add_field(field, options);
        }
        parsed
    }

    fn add_field(&mut self, field: syn::Field, mut options: Options) {
        let (name, span, member) = match field.ident {
            Some(ident) => (ident.unraw().to_string(), ident.span(), Member::Named(ident)),
            None => {
                let (index, span) = (self.fields.len() as u32, field.ty.span());
                (format!("field{index}"), span, Member::Unnamed(Index { index, span }))
            }
        };
        // The fields of a `VertexField` all join the first, which inherits the struct's mode.
        let joins_implicitly = self.derived_trait == DerivedTrait::VertexField
            && self.get_unskipped_fields().next().is_some();
        let kind = if options.find_key("skip").is_some() {
            FieldKind::Skipped
        } else if options.find_key("flatten").is_some() {
            FieldKind::Flattened
        } else if options.find_key("join").is_some() || joins_implicitly {
            FieldKind::Joined
        } else {
            options.keys.extend(self.options.get_modes().cloned());
            FieldKind::Attribute
        };
        let (attributes, ty) = (field.attrs, parenthesize_type(field.ty));
        self.fields.push(Field { attributes, member, name, span, ty, kind, options });
    }

    pub(crate) fn get_unskipped_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.kind != FieldKind::Skipped)
    }
}

impl Field {
    pub(crate) fn get_mode(&self) -> Option<&Ident> {
        self.options.get_modes().next()
    }

    /// Returns the type that GL reads: that of `as`, or else the field's own.
    pub(crate) fn get_read_type(&self) -> &Type {
        self.options.read_as.as_deref().unwrap_or(&self.ty)
    }
}

/// Parses a struct whose only syntax errors are its field separators. rustc reports those and still
/// invokes the derive, which would otherwise add errors of its own.
pub(crate) fn recover_separators(tokens: TokenStream) -> Option<DeriveInput> {
    let insert_commas = |input: ParseStream| {
        let mut fields = Vec::new();
        while !input.is_empty() {
            fields.push(syn::Field::parse_named(input)?);
            input.parse::<Option<Token![,]>>()?;
            input.parse::<Option<Token![;]>>()?;
        }
        Ok(quote!(#(#fields),*))
    };
    let mut tokens = Vec::from_iter(tokens);
    let Some(TokenTree::Group(body)) = tokens.last_mut() else { return None };
    *body = Group::new(Delimiter::Brace, insert_commas.parse2(body.stream()).ok()?);
    syn::parse2(tokens.into_iter().collect()).ok()
}
