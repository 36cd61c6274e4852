//! Listing the catalysts for a reaction.
