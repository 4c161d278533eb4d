package gpucc.frontend.diagnostics;

/** An entry in a module's catalogue of messages, which is an enum. */
public interface Message {
  /** A stable id: the enum constant's name. */
  String name();

  /** A message of any severity becomes a note by being attached to another. */
  default Severity severity() {
    return Severity.ERROR;
  }

  /** The text, in lower case and with no full stop; {@code %0} to {@code %9} are arguments. */
  String template();

  default String format(Object... arguments) {
    String template = template();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char c = template.charAt(i);
      int argument = c == '%' && i + 1 < template.length() ? template.charAt(i + 1) - '0' : -1;
      if (argument >= 0 && argument < Math.min(10, arguments.length)) {
        text.append(arguments[argument]);
        i++;
      } else {
        text.append(c);
      }
    }
    return text.toString();
  }
}
