// It sets nothing for optate. The option only lists the packages that the bundle holds.
export default { build: { license: { fileName: 'licences.json' } } };
