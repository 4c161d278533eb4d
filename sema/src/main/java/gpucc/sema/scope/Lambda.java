package gpucc.sema.scope;

import gpucc.sema.model.Type;

/** What the class of a lambda does for those that know nothing of its captures. */
public interface Lambda {
  /** Declares the conversion of a generic lambda to the function pointer {@code target}. */
  void prepareConversion(Type target);
}
