package gpucc.ir;

import org.jspecify.annotations.Nullable;

/** A variable with a symbol. An LDS variable's initialiser is undef; dynamic LDS has none. */
public final class GlobalVariable extends Global {
  /** The metadata that tells a {@code __constant__} variable from other read-only data. */
  public static final String DECLARED_CONSTANT = "gpucc.constant";

  private Type valueType;
  private @Nullable Constant initializer;
  private boolean readOnly;
  private boolean externallyInitialized;

  GlobalVariable(String name, Type valueType, int addressSpace) {
    super(name, Type.pointer(addressSpace));
    this.valueType = valueType;
    setAlignment(valueType.alignment());
  }

  public Type valueType() {
    return valueType;
  }

  public int addressSpace() {
    return type().addressSpace();
  }

  public @Nullable Constant initializer() {
    return initializer;
  }

  /** Also makes the initialiser's type the variable's. */
  public void setInitializer(@Nullable Constant initializer) {
    this.initializer = initializer;
    if (initializer != null) valueType = initializer.type();
  }

  @Override
  public boolean isDeclaration() {
    return initializer == null;
  }

  /** LLVM's {@code constant}: no code in the module writes it. */
  public boolean isReadOnly() {
    return readOnly;
  }

  public void setReadOnly(boolean readOnly) {
    this.readOnly = readOnly;
  }

  /** The host may write it before a launch, so loads never fold to the initialiser. */
  public boolean isExternallyInitialized() {
    return externallyInitialized;
  }

  public void setExternallyInitialized(boolean externallyInitialized) {
    this.externallyInitialized = externallyInitialized;
  }
}
