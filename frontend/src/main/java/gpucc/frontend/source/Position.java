package gpucc.frontend.source;

/** A place as people name it. Lines and columns count from 1, columns in bytes; 0 is unknown. */
public record Position(String file, int line, int column) {
  @Override
  public String toString() {
    if (line == 0) return file;
    return column == 0 ? file + ":" + line : file + ":" + line + ":" + column;
  }
}
