package gpucc.sema.abi;

import java.util.List;

/** Turns mangled names into the text that {@code c++filt} prints, for messages. */
public final class Demangler {
  /** Substitutions can make the text exponentially longer than the symbol. */
  private static final int MAX_STEPS = 100_000;

  /** What the template parameters of the function being printed stand for. */
  private List<Symbol> arguments = List.of();

  /** Which element of its packs the expansion being printed is at, or -1. */
  private int packIndex = -1;

  private int packLength = -1;
  private int steps;

  private Demangler() {}

  /** The readable form of a symbol; one that is not mangled comes back as it is. */
  public static String demangle(String mangled) {
    Symbol symbol = SymbolParser.parse(mangled);
    return symbol == null ? mangled : text(symbol);
  }

  public static String text(Symbol symbol) {
    return new Demangler().print(symbol);
  }

  private String print(Symbol symbol) {
    return print(symbol, "");
  }

  /** Prints a type around a declarator, which grows from the inside out as in C. */
  private String print(Symbol symbol, String declarator) {
    if (++steps > MAX_STEPS) return "...";
    return switch (symbol) {
      case Symbol.Qualified(Symbol.Array array, String qualifiers) ->
          print(
              new Symbol.Array(new Symbol.Qualified(array.element(), qualifiers), array.length()),
              declarator);
      case Symbol.Qualified q -> print(q.type(), q.qualifiers() + declarator);
      case Symbol.Indirect indirect -> print(indirect.target(), indirect(indirect, declarator));
      case Symbol.MemberPointer m -> print(m.member(), " " + print(m.owner()) + "::*" + declarator);
      case Symbol.Array array -> {
        String bound = array.length() == null ? "" : print(array.length());
        String inner = declarator.endsWith("]") ? declarator : grouped(declarator) + " ";
        yield print(array.element(), inner + "[" + bound + "]");
      }
      case Symbol.Signature s -> signature(s, declarator.isEmpty() ? " " : grouped(declarator));
      case Symbol.TemplateParameter parameter -> parameter(parameter.index(), declarator);
      case Symbol.Fundamental fundamental -> fundamental.spelling() + declarator;
      case Symbol.Name name -> name.identifier() + declarator;
      case Symbol.Nested(Symbol scope, Symbol.Structor(boolean destructor)) ->
          print(scope) + (destructor ? "::~" : "::") + lastName(scope) + declarator;
      case Symbol.Structor _ -> declarator;
      case Symbol.Nested nested ->
          print(nested.scope()) + "::" + print(nested.member(), declarator);
      case Symbol.Local local -> print(local.function()) + "::" + print(local.entity(), declarator);
      case Symbol.Specialization s ->
          print(s.template()) + "<" + list(s.arguments()) + ">" + declarator;
      case Symbol.Closure c ->
          "{lambda(" + list(c.parameters()) + ")#" + (c.number() + 1) + "}" + declarator;
      case Symbol.Unnamed unnamed -> "{unnamed type#" + (unnamed.number() + 1) + "}" + declarator;
      case Symbol.Conversion conversion -> "operator " + print(conversion.type());
      case Symbol.Vector v -> print(v.element()) + " vector[" + v.length() + "]" + declarator;
      case Symbol.Function function -> function(function);
      case Symbol.Expansion expansion -> expand(expansion.pattern());
      case Symbol.Pack pack -> list(pack.elements());
      case Symbol.Literal literal -> literal(literal);
      case Symbol.Phrase phrase -> phrase(phrase) + declarator;
    };
  }

  /** A reference to a reference, which a template argument can make, collapses. */
  private static String indirect(Symbol.Indirect indirect, String declarator) {
    if (indirect.sigil().equals("*") || !declarator.startsWith("&")) {
      return indirect.sigil() + declarator;
    }
    boolean outerIsRvalue = declarator.startsWith("&&");
    return outerIsRvalue ? indirect.sigil() + declarator.substring(2) : declarator;
  }

  private static String grouped(String declarator) {
    return declarator.isEmpty() ? "" : " (" + declarator.strip() + ")";
  }

  private String signature(Symbol.Signature signature, String name) {
    String call = name + "(" + list(signature.parameters()) + ")" + signature.qualifiers();
    return signature.result() == null ? call.strip() : print(signature.result(), call);
  }

  private String function(Symbol.Function function) {
    String name = " " + print(function.name());
    List<Symbol> outer = arguments;
    Symbol last = function.name();
    while (last instanceof Symbol.Local local) last = local.entity();
    if (last instanceof Symbol.Specialization specialization) {
      arguments = specialization.arguments();
    }
    String text = signature(function.signature(), name);
    arguments = outer;
    return text;
  }

  private String parameter(int index, String declarator) {
    if (index >= arguments.size()) return "auto" + declarator;
    Symbol argument = arguments.get(index);
    if (packIndex >= 0 && argument instanceof Symbol.Pack(List<Symbol> elements)) {
      packLength = elements.size();
      if (packIndex >= packLength) return "";
      argument = elements.get(packIndex);
    }
    List<Symbol> outer = arguments;
    arguments = List.of();
    String text = print(argument, declarator);
    arguments = outer;
    return text;
  }

  private String expand(Symbol pattern) {
    int outerIndex = packIndex;
    int outerLength = packLength;
    packIndex = 0;
    packLength = -1;
    StringBuilder text = new StringBuilder(print(pattern));
    if (packLength == 0) text.setLength(0);
    if (packLength < 0) text.append("...");
    while (++packIndex < packLength) text.append(", ").append(print(pattern));
    packIndex = outerIndex;
    packLength = outerLength;
    return text.toString();
  }

  private String literal(Symbol.Literal literal) {
    String type = print(literal.type());
    return switch (type) {
      case "bool" -> literal.value().equals("0") ? "false" : "true";
      case "int" -> literal.value();
      case "unsigned int" -> literal.value() + "u";
      case "long" -> literal.value() + "l";
      case "unsigned long" -> literal.value() + "ul";
      case "long long" -> literal.value() + "ll";
      case "unsigned long long" -> literal.value() + "ull";
      default -> "(" + type + ")" + literal.value();
    };
  }

  private String phrase(Symbol.Phrase phrase) {
    StringBuilder text = new StringBuilder();
    int operand = 0;
    for (int i = 0; i < phrase.form().length(); i++) {
      char c = phrase.form().charAt(i);
      if (c == '$') text.append(print(phrase.operands().get(operand++)));
      else text.append(c);
    }
    return text.toString();
  }

  private String list(List<Symbol> symbols) {
    StringBuilder text = new StringBuilder();
    for (Symbol symbol : symbols) {
      String item = print(symbol);
      if (!item.isEmpty() && !text.isEmpty()) text.append(", ");
      text.append(item);
    }
    return text.toString();
  }

  private String lastName(Symbol scope) {
    return switch (scope) {
      case Symbol.Specialization specialization -> lastName(specialization.template());
      case Symbol.Nested nested -> lastName(nested.member());
      default -> print(scope);
    };
  }
}
