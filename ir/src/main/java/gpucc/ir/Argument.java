package gpucc.ir;

/** A function's parameter. Its id is its position. */
public final class Argument extends Local {
  private final Function function;
  private Attributes attributes = Attributes.NONE;

  Argument(Function function, int index, Type type) {
    super(type);
    this.function = function;
    this.id = index;
  }

  public Function function() {
    return function;
  }

  public int index() {
    return id;
  }

  public Attributes attributes() {
    return attributes;
  }

  public void setAttributes(Attributes attributes) {
    this.attributes = attributes;
  }

  @Override
  public String toString() {
    return "%" + (name().isEmpty() ? "v" + id : name());
  }
}
