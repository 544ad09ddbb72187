//! What case files cannot show: secrets, menus and seats of several powers.
