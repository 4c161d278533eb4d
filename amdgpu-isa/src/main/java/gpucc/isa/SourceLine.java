package gpucc.isa;

import org.jspecify.annotations.Nullable;

/** The place in the user's source that an instruction came from, for the line table. */
public record SourceLine(String file, int line, int column) {
  // The generated methods cost a cold JVM milliseconds to link.
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof SourceLine other
        && line == other.line
        && column == other.column
        && file.equals(other.file);
  }

  @Override
  public int hashCode() {
    return (file.hashCode() * 31 + line) * 31 + column;
  }
}
