package gpucc.ir;

/** A place in the user's source. Lines and columns count from 1. */
public record Location(String file, int line, int column) {
  public static final Location UNKNOWN = new Location("", 0, 0);

  public boolean isKnown() {
    return line > 0;
  }

  public Location orElse(Location fallback) {
    return isKnown() ? this : fallback;
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
