package gpucc.sema.abi;

import gpucc.sema.abi.Symbol.Fundamental;
import gpucc.sema.abi.Symbol.Name;
import gpucc.sema.abi.Symbol.Nested;
import gpucc.sema.abi.Symbol.Phrase;
import gpucc.sema.abi.Symbol.Signature;
import gpucc.sema.abi.Symbol.Specialization;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a mangled name by recursive descent over the grammar of the Itanium C++ ABI. */
public final class SymbolParser {
  public static final String ANONYMOUS_NAMESPACE = "(anonymous namespace)";

  private static final int MAX_DEPTH = 2048;
  private static final Symbol STD = new Name("std");

  private final String text;
  private final List<Symbol> substitutions = new ArrayList<>();
  private int at = 2;
  private int depth;

  /** The qualifiers of the member function whose name was read last. */
  private String memberQualifiers = "";

  private static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed() {
      super(null, null, false, false);
    }
  }

  private SymbolParser(String text) {
    this.text = text;
  }

  /** Only the name of a function, with its template arguments; null if there is none. */
  public static @Nullable Symbol parseName(String text) {
    try {
      return text.startsWith("_Z") ? new SymbolParser(text).name() : new Name(text);
    } catch (Malformed _) {
      return null;
    }
  }

  /** Returns null if the text is no mangled name. A suffix that starts with a dot is ignored. */
  public static @Nullable Symbol parse(String text) {
    if (!text.startsWith("_Z")) return null;
    SymbolParser parser = new SymbolParser(text);
    try {
      Symbol symbol = parser.encoding();
      return parser.at == text.length() || parser.peek() == '.' ? symbol : null;
    } catch (Malformed _) {
      return null;
    }
  }

  private Symbol encoding() {
    if (peek() == 'T' || peek() == 'G') return special();
    Symbol name = name();
    if (atEncodingEnd()) return name;
    String qualifiers = memberQualifiers;
    Symbol result = hasResultType(name) ? type() : null;
    List<Symbol> parameters = new ArrayList<>();
    while (!atEncodingEnd()) parameters.add(type());
    return new Symbol.Function(name, new Signature(result, withoutVoid(parameters), qualifiers));
  }

  private boolean atEncodingEnd() {
    return peek() == 0 || peek() == 'E' || peek() == '.';
  }

  private static boolean hasResultType(Symbol name) {
    if (name instanceof Symbol.Local local) return hasResultType(local.entity());
    if (!(name instanceof Specialization specialization)) return false;
    Symbol last = specialization.template();
    if (last instanceof Nested nested) last = nested.member();
    return !(last instanceof Symbol.Structor || last instanceof Symbol.Conversion);
  }

  private static List<Symbol> withoutVoid(List<Symbol> parameters) {
    return parameters.equals(List.of(new Fundamental("void"))) ? List.of() : parameters;
  }

  private Symbol special() {
    if (accept("TV")) return phrase("vtable for $", type());
    if (accept("TI")) return phrase("typeinfo for $", type());
    if (accept("GV")) return phrase("guard variable for $", name());
    expect("Th");
    accept("n");
    number();
    expect("_");
    enter();
    return phrase("non-virtual thunk to $", encoding());
  }

  private Symbol name() {
    if (accept("N")) return nestedName();
    if (accept("Z")) return localName();
    Symbol name = accept("St") ? new Nested(STD, unqualifiedName()) : null;
    boolean substituted = name == null && peek() == 'S';
    if (name == null) name = substituted ? substitution() : unqualifiedName();
    if (peek() == 'I') {
      if (!substituted) substitutions.add(name);
      name = new Specialization(name, templateArguments());
    }
    memberQualifiers = "";
    return name;
  }

  private Symbol localName() {
    enter();
    Symbol function = encoding();
    expect("E");
    if (accept("d")) index();
    Symbol entity = accept("s") ? new Name("string literal") : name();
    int namesakes = 0;
    if (accept("__")) {
      namesakes = number() + 1;
      expect("_");
    } else if (peek() == '_' && isDigit(peek(1))) {
      namesakes = peek(1) - '0' + 1;
      at += 2;
    }
    depth--;
    return new Symbol.Local(function, entity, namesakes);
  }

  private Symbol nestedName() {
    String qualifiers = qualifiers() + (accept("R") ? " &" : accept("O") ? " &&" : "");
    Symbol name = null;
    while (!accept("E")) {
      if (accept("M")) continue;
      if (name == null && peek() == 'S') {
        name = accept("St") ? STD : substitution();
        continue;
      }
      if (name == null && (peek() == 'T' || peek() == 'D')) {
        name = peek() == 'T' ? templateParameter() : extendedType();
      } else if (name != null && peek() == 'I') {
        name = new Specialization(name, templateArguments());
      } else {
        name = name == null ? unqualifiedName() : new Nested(name, unqualifiedName());
      }
      if (peek() != 'E') substitutions.add(name);
    }
    if (name == null) throw new Malformed();
    memberQualifiers = qualifiers;
    return name;
  }

  private Symbol unqualifiedName() {
    accept("L");
    Symbol name;
    if (isDigit(peek())) {
      String identifier = sourceName();
      name = new Name(identifier.startsWith("_GLOBAL__N") ? ANONYMOUS_NAMESPACE : identifier);
    } else if (accept("Ut")) {
      name = new Symbol.Unnamed(index());
    } else if (accept("Ul")) {
      List<Symbol> parameters = new ArrayList<>();
      while (!accept("E")) parameters.add(type());
      name = new Symbol.Closure(withoutVoid(parameters), index());
    } else if (accept("CI")) {
      next();
      type();
      name = new Symbol.Structor(false);
    } else if ((peek() == 'C' || peek() == 'D') && isDigit(peek(1))) {
      name = new Symbol.Structor(next() == 'D');
      at++;
    } else if (accept("cv")) {
      name = new Symbol.Conversion(type());
    } else if (accept("li")) {
      name = new Name("operator\"\" " + sourceName());
    } else {
      String spelling = operator(code());
      name =
          new Name((Character.isLetter(spelling.charAt(0)) ? "operator " : "operator") + spelling);
    }
    while (accept("B")) sourceName();
    return name;
  }

  private static String operator(String code) {
    String spelling = Operators.spelling(code);
    if (spelling == null) throw new Malformed();
    return spelling;
  }

  private String qualifiers() {
    String restrict = accept("r") ? " restrict" : "";
    String isVolatile = accept("V") ? " volatile" : "";
    return (accept("K") ? " const" : "") + isVolatile + restrict;
  }

  private Symbol type() {
    String fundamental = fundamental();
    if (fundamental != null) return new Fundamental(fundamental);
    enter();
    Symbol type;
    if (peek() == 'S' && peek(1) != 't') {
      type = substitution();
      if (peek() == 'I') type = remember(new Specialization(type, templateArguments()));
    } else {
      type = remember(compoundType());
    }
    depth--;
    return type;
  }

  private Symbol remember(Symbol symbol) {
    substitutions.add(symbol);
    return symbol;
  }

  private Symbol compoundType() {
    if (accept("P")) return new Symbol.Indirect(type(), "*");
    if (accept("R")) return new Symbol.Indirect(type(), "&");
    if (accept("O")) return new Symbol.Indirect(type(), "&&");
    if (accept("C")) return new Symbol.Qualified(type(), " _Complex");
    if (accept("u")) return new Fundamental(sourceName());
    if (accept("M")) return new Symbol.MemberPointer(type(), type());
    if (accept("A")) {
      Symbol length = peek() == '_' ? null : isDigit(peek()) ? decimal() : expression();
      expect("_");
      return new Symbol.Array(type(), length);
    }
    if (peek() == 'U' && isDigit(peek(1))) {
      at++;
      String qualifier = sourceName();
      return new Symbol.Qualified(type(), " " + qualifier);
    }
    if (peek() == 'T') {
      Symbol parameter = templateParameter();
      if (peek() != 'I') return parameter;
      return new Specialization(remember(parameter), templateArguments());
    }
    String qualifiers = qualifiers();
    if (peek() == 'F' || text.startsWith("DoF", at)) return functionType(qualifiers);
    if (!qualifiers.isEmpty()) return new Symbol.Qualified(type(), qualifiers);
    return peek() == 'D' ? extendedType() : name();
  }

  private Symbol decimal() {
    return new Symbol.Literal(new Fundamental("int"), digits());
  }

  private Symbol functionType(String qualifiers) {
    String exceptions = accept("Do") ? " noexcept" : "";
    expect("F");
    accept("Y");
    Symbol result = type();
    List<Symbol> parameters = new ArrayList<>();
    String reference = "";
    while (!accept("E")) {
      if (peek(1) == 'E' && (peek() == 'R' || peek() == 'O')) {
        reference = next() == 'R' ? " &" : " &&";
      } else {
        parameters.add(type());
      }
    }
    return new Signature(result, withoutVoid(parameters), qualifiers + reference + exceptions);
  }

  private Symbol extendedType() {
    if (accept("Dp")) return new Symbol.Expansion(type());
    if (accept("Dv")) {
      int length = number();
      expect("_");
      return new Symbol.Vector(type(), length);
    }
    if (!accept("Dt")) expect("DT");
    Symbol operand = expression();
    expect("E");
    return phrase("decltype($)", operand);
  }

  private @Nullable String fundamental() {
    if (accept("DF16_")) return "_Float16";
    if (accept("DF16b")) return "__bf16";
    boolean extended = peek() == 'D';
    String spelling = extended ? extendedFundamental(peek(1)) : basicFundamental(peek());
    if (spelling != null) at += extended ? 2 : 1;
    return spelling;
  }

  private static @Nullable String extendedFundamental(char code) {
    return switch (code) {
      case 'n' -> "std::nullptr_t";
      case 'a' -> "auto";
      case 'c' -> "decltype(auto)";
      case 'h' -> "half";
      case 's' -> "char16_t";
      case 'i' -> "char32_t";
      case 'u' -> "char8_t";
      default -> null;
    };
  }

  private static @Nullable String basicFundamental(char code) {
    return switch (code) {
      case 'v' -> "void";
      case 'w' -> "wchar_t";
      case 'b' -> "bool";
      case 'c' -> "char";
      case 'a' -> "signed char";
      case 'h' -> "unsigned char";
      case 's' -> "short";
      case 't' -> "unsigned short";
      case 'i' -> "int";
      case 'j' -> "unsigned int";
      case 'l' -> "long";
      case 'm' -> "unsigned long";
      case 'x' -> "long long";
      case 'y' -> "unsigned long long";
      case 'n' -> "__int128";
      case 'o' -> "unsigned __int128";
      case 'f' -> "float";
      case 'd' -> "double";
      case 'e' -> "long double";
      case 'g' -> "__float128";
      case 'z' -> "...";
      default -> null;
    };
  }

  private Symbol substitution() {
    expect("S");
    String standard =
        switch (peek()) {
          case 'a' -> "allocator";
          case 'b' -> "basic_string";
          case 's' -> "string";
          case 'i' -> "istream";
          case 'o' -> "ostream";
          case 'd' -> "iostream";
          default -> null;
        };
    if (standard != null) {
      at++;
      return new Nested(STD, new Name(standard));
    }
    long index = 0;
    if (peek() != '_') {
      while (peek() != '_' && index <= substitutions.size()) {
        int digit = Character.digit(next(), 36);
        if (digit < 0) throw new Malformed();
        index = index * 36 + digit;
      }
      index++;
    }
    expect("_");
    if (index >= substitutions.size()) throw new Malformed();
    return substitutions.get((int) index);
  }

  private Symbol templateParameter() {
    expect("T");
    return new Symbol.TemplateParameter(index());
  }

  private List<Symbol> templateArguments() {
    at++;
    List<Symbol> arguments = new ArrayList<>();
    while (!accept("E")) {
      if (accept("Q")) expression();
      else arguments.add(templateArgument());
    }
    return arguments;
  }

  private Symbol templateArgument() {
    enter();
    // clang 18 and later write the declaration of an `auto` or dependent value parameter.
    if (accept("Tn")) type();
    // It also writes a constrained parameter's concept, and a requires-clause after the last.
    if (accept("Tk")) name();
    Symbol argument;
    if (peek() == 'J' || peek() == 'I') {
      argument = new Symbol.Pack(templateArguments());
    } else if (accept("X")) {
      argument = expression();
      expect("E");
    } else {
      argument = peek() == 'L' ? literal() : type();
    }
    depth--;
    return argument;
  }

  private Symbol literal() {
    expect("L");
    Symbol literal;
    if (accept("_Z")) {
      literal = encoding();
    } else {
      Symbol type = type();
      String sign = accept("n") ? "-" : "";
      int start = at;
      while (peek() != 'E') next();
      literal = new Symbol.Literal(type, start == at ? "0" : sign + text.substring(start, at));
    }
    expect("E");
    return literal;
  }

  private Symbol expression() {
    if (peek() == 'L') return literal();
    if (peek() == 'T') return templateParameter();
    if (isDigit(peek())) return simpleId();
    enter();
    Symbol expression = operation(code());
    depth--;
    return expression;
  }

  private Symbol operation(String code) {
    return switch (code) {
      case "fp" -> {
        if (accept("T")) yield new Name("this");
        qualifiers();
        yield new Name("{parm#" + (index() + 1) + "}");
      }
      case "fL" -> {
        if (!isDigit(peek())) yield fold(2);
        number();
        expect("p");
        yield operation("fp");
      }
      case "fR" -> fold(2);
      case "fl", "fr" -> fold(1);
      case "sr" -> dependentName();
      case "gs" -> phrase("::$", expression());
      case "on" -> {
        Symbol name = unqualifiedName();
        yield peek() == 'I' ? new Specialization(name, templateArguments()) : name;
      }
      case "st" -> phrase("sizeof ($)", type());
      case "at" -> phrase("alignof ($)", type());
      case "sz" -> phrase("sizeof ($)", expression());
      case "az" -> phrase("alignof ($)", expression());
      case "sZ" -> phrase("sizeof...($)", expression());
      case "sP" -> {
        at--;
        yield phrase("sizeof...($)", new Symbol.Pack(templateArguments()));
      }
      case "u1", "u2", "u3", "u9" -> {
        at--;
        yield phrase("$($)", new Name(sourceName()), expressions());
      }
      case "nx" -> phrase("noexcept ($)", expression());
      case "sp" -> new Symbol.Expansion(expression());
      case "cl" -> phrase("$($)", expression(), expressions());
      case "cv" -> phrase("($)($)", type(), accept("_") ? expressions() : expression());
      case "tl" -> phrase(Symbol.BRACED, type(), expressions());
      case "il" -> phrase("{$}", expressions());
      case "sc", "cc", "rc", "dc" -> phrase("($)($)", type(), expression());
      case "dt" -> phrase("$.$", expression(), expression());
      case "pt" -> phrase("$->$", expression(), expression());
      case "qu" -> phrase("($) ? ($) : ($)", expression(), expression(), expression());
      case "ix" -> phrase("($)[$]", expression(), expression());
      default -> {
        String spelling = operator(code);
        if (code.equals("pp") || code.equals("mm")) accept("_");
        if (Operators.arity(code) == 1) yield phrase(spelling + "$", expression());
        yield phrase("($) " + spelling + " ($)", expression(), expression());
      }
    };
  }

  private Symbol fold(int operands) {
    String spelling = operator(code());
    if (operands == 1) return phrase("($ " + spelling + " ...)", expression());
    return phrase("($ " + spelling + " ... " + spelling + " $)", expression(), expression());
  }

  /** What follows {@code sr}: g++ writes a type, and clang may write a list of plain names. */
  private Symbol dependentName() {
    if (isDigit(peek())) {
      int start = at;
      int known = substitutions.size();
      Symbol scope = simpleId();
      while (isDigit(peek())) scope = new Nested(scope, simpleId());
      if (peek() == 'E' && isDigit(peek(1))) {
        at++;
        return new Nested(scope, simpleId());
      }
      at = start;
      substitutions.subList(known, substitutions.size()).clear();
    }
    return new Nested(type(), expression());
  }

  private Symbol simpleId() {
    Symbol name = new Name(sourceName());
    return peek() == 'I' ? new Specialization(name, templateArguments()) : name;
  }

  private Symbol expressions() {
    List<Symbol> operands = new ArrayList<>();
    while (!accept("E")) operands.add(expression());
    return new Symbol.Pack(operands);
  }

  private static Symbol phrase(String form, Symbol... operands) {
    return new Phrase(form, List.of(operands));
  }

  private String sourceName() {
    int length = number();
    if (length == 0 || length > text.length() - at) throw new Malformed();
    at += length;
    return text.substring(at - length, at);
  }

  /** Reads {@code _} as 0 and {@code N_} as N + 1. */
  private int index() {
    int index = peek() == '_' ? 0 : number() + 1;
    expect("_");
    return index;
  }

  private int number() {
    String digits = digits();
    if (digits.isEmpty() || digits.length() > 9) throw new Malformed();
    return Integer.parseInt(digits);
  }

  private String digits() {
    int start = at;
    while (isDigit(peek())) at++;
    return text.substring(start, at);
  }

  private String code() {
    return "" + next() + next();
  }

  private void enter() {
    if (++depth > MAX_DEPTH) throw new Malformed();
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private char peek() {
    return peek(0);
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
  }

  private char next() {
    if (at >= text.length()) throw new Malformed();
    return text.charAt(at++);
  }

  private boolean accept(String prefix) {
    if (!text.startsWith(prefix, at)) return false;
    at += prefix.length();
    return true;
  }

  private void expect(String prefix) {
    if (!accept(prefix)) throw new Malformed();
  }
}
