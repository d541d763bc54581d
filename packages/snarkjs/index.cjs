module.exports = { ...require('optate/compat/snarkjs') };
