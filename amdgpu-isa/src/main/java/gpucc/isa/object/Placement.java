package gpucc.isa.object;

import gpucc.isa.program.Variable;

/** The section that a variable goes to. */
enum Placement {
  READ_ONLY,
  /** Also for constants that hold pointers, since the loader writes those. */
  DATA,
  ZEROS;

  static Placement of(Variable variable) {
    if (!variable.pointers().isEmpty()) return DATA;
    if (variable.readOnly()) return READ_ONLY;
    for (int i = 0; i < variable.data().limit(); i++) {
      if (variable.data().get(i) != 0) return DATA;
    }
    return ZEROS;
  }
}
