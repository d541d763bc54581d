const { check } = require('../check.cjs');

check().then((report) => console.log(JSON.stringify(report)));
