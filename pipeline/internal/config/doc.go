// Package config reads experiments.toml, validates it against the studies' declarations, and
// expands its sweeps to cells. It knows no particular study.
//
// There are two passes. The first checks each value and counts the cells without making them.
// Only if they are within the limit does the second make them and call the studies' resolvers.
//
// Every reader is a method of place, which knows where in the file it is and gathers the faults. The files are:
//
//   - the text: shape, document, args, files, faults, describe;
//   - values and sweeps: value, variant, span, sweep, keys, cases;
//   - experiments and cells: config, experiment, cells, vary, slurm;
//   - formulas: late (keys from keys, and searches), derived;
//   - names for readers: setting, label, lawname;
//   - claims: catalogue, part, claim, claimtest;
//   - printed tables: published, printed, pivoted, heading;
//   - figures, tables and sections: exhibit, exhibitvalue, figure, axes, layer, table, section.
package config
