//! An LWO3 surface's NODS and SSHA, as the file has them.

use super::{
    attribute::{self, Attribute, read_parameter},
    image_node::ImageNode,
};
use crate::{
    base::{Span, Spanned},
    formats::lightwave::framing::Framing,
    prelude::*,
    read::{Parsed, Reader, iff::Id},
};

const FORMS: Framing = Framing::Forms;

#[derive(Default)]
pub struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) connections: Vec<Connection>,
    /// The settings of the surface shader, which hold the reflection map.
    pub(super) shader: Vec<Attribute>,
}

pub struct Node {
    /// Its sort, such as `Image`.
    pub server: String,
    /// Its own, such as `Image (2)`.
    pub name: String,
    pub span: Span,
    pub attributes: Vec<Attribute>,
    pub image: Option<Box<ImageNode>>,
    /// What a constant gives.
    pub constant: Option<Spanned<[f32; 3]>>,
}

/// An output of the node `from` feeds an input of the node `to`.
#[derive(Default)]
pub struct Connection {
    pub span: Span,
    pub to: String,
    pub input: String,
    pub from: String,
    pub output: String,
    pub is_evaluated: bool,
}

impl Graph {
    pub fn read_nodes(&mut self, r: &mut Reader) {
        FORMS.each(r, &mut |id, r| {
            match id {
                b"NNDS" => self.read_list(r),
                b"NCON" => FORMS.each(r, &mut |id, r| self.read_connection(id, r)),
                _ => {}
            }
            Ok(())
        });
    }

    pub fn read_shader(&mut self, r: &mut Reader) {
        attribute::read_all(r, &mut self.shader);
    }

    fn read_list(&mut self, r: &mut Reader) {
        let mut server = String::new();
        FORMS.each(r, &mut |id, r| {
            match id {
                b"NSRV" => server = r.string("server")?.value,
                b"NTAG" => self.nodes.push(Node::read(core::mem::take(&mut server), r)),
                _ => {}
            }
            Ok(())
        });
    }

    /// Each connection is four chunks in a row.
    fn read_connection(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        if id == b"INME" {
            self.connections.push(Connection { span: r.rest_span(), ..Connection::default() });
        }
        let Some(connection) = self.connections.last_mut() else { return Ok(()) };
        match id {
            b"INME" => connection.to = r.string("to node")?.value,
            b"IINM" => connection.input = r.string("input")?.value,
            b"IINN" => connection.from = r.string("from node")?.value,
            b"IONM" => connection.output = r.string("output")?.value,
            _ => {}
        }
        connection.span.end = r.rest_span().end;
        Ok(())
    }
}

impl Node {
    fn read(server: String, r: &mut Reader) -> Self {
        let span = r.rest_span();
        let mut node =
            Self { server, name: String::new(), span, attributes: Vec::new(), image: None, constant: None };
        FORMS.each(r, &mut |id, r| {
            match id {
                b"NNME" => node.name = r.string("name")?.value,
                b"NDTA" => node.read_data(r),
                _ => {}
            }
            Ok(())
        });
        node
    }

    /// The data of any other node is its plug-in's own.
    fn read_data(&mut self, r: &mut Reader) {
        match &*self.server {
            "Image" => self.image = Some(Box::new(ImageNode::read(r))),
            "Standard" | "Principled BSDF" => FORMS.each(r, &mut |id, r| {
                if let b"SATR" | b"ATTR" = id {
                    attribute::read_all(r, &mut self.attributes);
                }
                Ok(())
            }),
            "Scalar" | "Color" => FORMS.each(r, &mut |id, r| {
                self.read_constant(id, r);
                Ok(())
            }),
            _ => {}
        }
    }

    /// No real one has been seen, so its one value is taken in either way that other nodes keep theirs.
    fn read_constant(&mut self, id: &Id, r: &mut Reader) {
        let is_parameter = r.rest().get(8..12) == Some(b"VPRM");
        let value = if id == b"ATTR" {
            attribute::read_all(r, &mut self.attributes);
            self.attributes.first().and_then(|attribute| attribute.value)
        } else if is_parameter && self.server == "Color" {
            read_parameter(r, &mut false)
        } else if is_parameter {
            read_parameter::<1>(r, &mut false).map(|given| given.span.holding([given.value[0]; 3]))
        } else {
            None
        };
        self.constant = self.constant.or(value);
    }
}
