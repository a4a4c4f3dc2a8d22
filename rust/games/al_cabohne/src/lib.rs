//! The rules of Bohnanza: Al Cabohne.
