//! State as named sections: the hash, the file, the dump and the diff.
