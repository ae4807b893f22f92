//! Assets for other clients, one file a client.
