package gpucc.boundary.plan;

import gpucc.frontend.ast.Specifiers;

/** Where a function or a lambda is marked to run. */
public enum Side {
  HOST,
  DEVICE,
  BOTH,
  KERNEL;

  public static Side of(Specifiers specifiers) {
    if (specifiers.hasAttribute("global")) return KERNEL;
    if (!specifiers.hasAttribute("device")) return HOST;
    return specifiers.hasAttribute("host") ? BOTH : DEVICE;
  }
}
