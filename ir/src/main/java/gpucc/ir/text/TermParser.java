package gpucc.ir.text;

import gpucc.ir.AddressSpace;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Constant;
import gpucc.ir.Global;
import gpucc.ir.Metadata;
import gpucc.ir.Type;
import gpucc.ir.text.Tokens.Kind;
import gpucc.ir.text.Tokens.Token;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses what both the top level and function bodies are made of: types, constants, attributes and
 * metadata. Named types, attribute groups and metadata nodes are read where they are first used.
 */
final class TermParser {
  private static final int WIDEST_INTEGER = 1 << 12;
  private static final Metadata.Node EMPTY = new Metadata.Node(List.of());
  private static final Set<String> IGNORED_VALUE_ATTRIBUTES =
      Set.of(
          "nocapture",
          "captures",
          "range",
          "nofpclass",
          "immarg",
          "returned",
          "nofree",
          "nest",
          "writable",
          "dead_on_unwind",
          "dead_on_return",
          "initializes",
          "elementtype",
          "noext",
          "allocptr",
          "allocalign");

  private final Tokens in;
  private final Map<String, Integer> definitions = new HashMap<>();
  private final Map<String, Type> namedTypes = new HashMap<>();
  private final Map<String, Attributes> groups = new HashMap<>();
  private final Map<String, Metadata.Node> nodes = new HashMap<>();
  final Map<String, Constant> symbols = new HashMap<>();

  TermParser(Tokens in) {
    this.in = in;
    for (; !in.at(Kind.END); in.position++) {
      if (!in.peek(1).is("=")) continue;
      if (in.at(Kind.LOCAL) && in.peek(2).is("type")) {
        definitions.put("%" + in.peek().text(), in.position + 3);
      }
      if (in.at(Kind.GROUP)) definitions.put("#" + in.peek().text(), in.position + 2);
      if (in.at(Kind.METADATA)) definitions.put("!" + in.peek().text(), in.position + 2);
    }
    in.position = 0;
  }

  /** Moves the cursor to a definition, and returns where it was. */
  private int jumpTo(String sigil, Token name) {
    Integer target = definitions.get(sigil + name.text());
    if (target == null) throw in.error(name, "'" + sigil + name.text() + "' is not defined");
    int resume = in.position;
    in.position = target;
    return resume;
  }

  // Types

  /** A type; of a function type, the result. Typed pointers read as opaque ones. */
  Type type() {
    Type type = baseType();
    while (true) {
      if (in.accept("*")) {
        type = Type.PTR;
      } else if (in.peek().is("addrspace") && in.peek(4).is("*")) {
        type = Type.pointer(addressSpace());
        in.next();
      } else if (in.peek().is("(")) {
        in.skipBalanced();
      } else {
        return type;
      }
    }
  }

  /** An optional {@code addrspace(N)}. */
  int addressSpace() {
    if (!in.accept("addrspace")) return AddressSpace.FLAT;
    in.expect("(");
    Token token = in.peek();
    long space = in.number();
    if (space < 0 || space > AddressSpace.CONSTANT_32BIT) {
      throw in.error(token, "address space " + space + " is not supported");
    }
    in.expect(")");
    return (int) space;
  }

  private Type baseType() {
    Token token = in.next();
    if (token.kind() == Kind.LOCAL) return namedType(token);
    return switch (token.kind() == Kind.WORD ? token.text() : "") {
      case "void" -> Type.VOID;
      case "half" -> Type.HALF;
      case "bfloat" -> Type.BFLOAT;
      case "float" -> Type.FLOAT;
      case "double" -> Type.DOUBLE;
      case "ptr" -> Type.pointer(addressSpace());
      case "opaque" -> Type.struct();
      case "{" -> struct(false);
      case "[" -> {
        long count = in.number();
        if (count < 0) throw in.error(token, "an array cannot have a negative length");
        yield Type.array(elementType("]"), count);
      }
      case "<" -> in.accept("{") ? struct(true) : vector(token);
      case "target" -> {
        in.expect("(");
        String name = in.expect(Kind.STRING, "a name");
        int parameter = in.accept(",") ? in.number(Integer.MAX_VALUE) : 0;
        in.expect(")");
        yield new Type.Opaque(name, parameter);
      }
      default -> integerType(token);
    };
  }

  private Type vector(Token start) {
    int count = in.number(1 << 10);
    Type element = elementType(">");
    if (count == 0 || !(element.isInt() || element.isFloat() || element.isPointer())) {
      throw in.error(start, "invalid vector type");
    }
    return Type.vector(element, count);
  }

  private Type elementType(String close) {
    in.expect("x");
    Type element = type();
    in.expect(close);
    return element;
  }

  private Type integerType(Token token) {
    String word = token.text();
    boolean valid = token.kind() == Kind.WORD && word.startsWith("i") && word.length() < 8;
    int bits = 0;
    for (int i = 1; valid && i < word.length(); i++) {
      valid = Character.isDigit(word.charAt(i));
      bits = bits * 10 + word.charAt(i) - '0';
    }
    if (!valid || bits == 0 || bits > WIDEST_INTEGER) {
      throw in.error(token, "expected a supported type, not '" + word + "'");
    }
    return Type.integer(bits);
  }

  private Type struct(boolean packed) {
    List<Type> fields = new ArrayList<>();
    while (!in.accept("}")) {
      if (!fields.isEmpty()) in.expect(",");
      fields.add(type());
    }
    if (packed) in.expect(">");
    return new Type.Struct(null, fields, packed);
  }

  private Type namedType(Token name) {
    Type known = namedTypes.get(name.text());
    if (known != null) return known;
    // Only a typed pointer can mention the type inside itself, and it ignores the pointee.
    namedTypes.put(name.text(), Type.struct());
    int resume = jumpTo("%", name);
    Type type = type();
    in.position = resume;
    namedTypes.put(name.text(), type);
    return type;
  }

  // Constants

  Constant typedConstant() {
    return constant(type());
  }

  Constant constant(Type type) {
    Token token = in.next();
    Constant constant = untypedConstant(type, token);
    if (!constant.type().equals(type)) {
      throw in.error(
          token, "expected a value of type '" + type + "', not '" + constant.type() + "'");
    }
    return constant;
  }

  private Constant untypedConstant(Type type, Token token) {
    if (token.kind() == Kind.GLOBAL) {
      Constant symbol = symbols.get(token.text());
      if (symbol == null) throw in.error(token, "'@" + token.text() + "' is not defined");
      return symbol;
    }
    return switch (token.kind() == Kind.WORD ? token.text() : "") {
      case "true", "false" -> Constant.bool(token.is("true"));
      case "null", "zeroinitializer" -> Constant.zero(type);
      case "undef", "poison" -> Constant.undef(type);
      case "c" ->
          Constant.bytes(in.expect(Kind.STRING, "a string").getBytes(StandardCharsets.ISO_8859_1));
      case "[" -> members(type, "]");
      case "{" -> members(type, "}");
      case "<" -> {
        if (!in.accept("{")) yield members(type, ">");
        Constant struct = members(type, "}");
        in.expect(">");
        yield struct;
      }
      case "splat" -> {
        in.expect("(");
        Constant lane = typedConstant();
        in.expect(")");
        yield Constant.splat(Type.vector(lane.type(), type.memberCount()), lane);
      }
      case "getelementptr" -> elementAddress();
      case "addrspacecast", "bitcast", "inttoptr", "ptrtoint" -> cast(token);
      default -> number(type, token);
    };
  }

  private Constant members(Type type, String close) {
    List<Constant> members = new ArrayList<>();
    while (!in.peek().is(close)) {
      if (!members.isEmpty()) in.expect(",");
      if (members.size() == type.memberCount()) {
        throw in.error("too many members for '" + type + "'");
      }
      type();
      members.add(constant(type.member(members.size())));
    }
    if (members.size() < type.memberCount() || !(type.isAggregate() || type.isVector())) {
      throw in.error("too few members for '" + type + "'");
    }
    in.next();
    return Constant.aggregate(type, members);
  }

  private Constant number(Type type, Token token) {
    String text = token.kind() == Kind.WORD ? token.text() : "";
    try {
      if (type.isInt()) {
        return text.length() < 19
            ? Constant.of(type, Long.parseLong(text))
            : Constant.of(type, new BigInteger(text));
      }
      if (type.isFloat()) return floatingPoint(type, text);
    } catch (NumberFormatException e) {
      throw in.error(
          token, "'" + token.text() + "' is not a supported value of type '" + type + "'");
    }
    throw in.error(token, "expected a value of type '" + type + "'");
  }

  private static Constant floatingPoint(Type type, String text) {
    if (text.startsWith("0xH") || text.startsWith("0xR")) {
      return Constant.fpBits(type, Long.parseLong(text.substring(3), 16));
    }
    if (!text.startsWith("0x")) return Constant.fp(type, Double.parseDouble(text));
    long bits = Long.parseUnsignedLong(text.substring(2), 16);
    double value = Double.longBitsToDouble(bits);
    if (type.equals(Type.FLOAT) && Double.isNaN(value)) {
      return Constant.fpBits(type, (bits >>> 63) << 31 | 0x7f800000 | (bits >>> 29 & 0x7fffff));
    }
    return type.equals(Type.DOUBLE) ? Constant.fpBits(type, bits) : Constant.fp(type, value);
  }

  private Constant elementAddress() {
    while (!in.accept("(")) {
      if (in.next().is("inrange")) in.skipBalanced();
    }
    Type current = type();
    in.expect(",");
    Token start = in.peek();
    Constant base = typedConstant();
    long offset = 0;
    for (boolean first = true; in.accept(","); first = false) {
      in.accept("inrange");
      if (!(typedConstant() instanceof Constant.Int index)) {
        throw in.error(start, "unsupported index");
      }
      if (first) {
        offset = index.value() * current.size();
      } else {
        checkMember(current, index.value(), start);
        offset += current.memberOffset((int) index.value());
        current = current.member((int) index.value());
      }
    }
    in.expect(")");
    return displaced(base, offset, base.type(), start);
  }

  /** An array may be indexed past its end; a struct may not. */
  void checkMember(Type type, long index, Token where) {
    boolean valid =
        type instanceof Type.Struct
            ? index >= 0 && index < type.memberCount()
            : type.isAggregate() || type.isVector();
    if (!valid) throw in.error(where, "'" + type + "' has no member " + index);
  }

  private Constant cast(Token operation) {
    in.expect("(");
    Constant source = typedConstant();
    in.expect("to");
    Type type = type();
    in.expect(")");
    if (source instanceof Constant.Undef) return Constant.undef(type);
    if (operation.is("addrspacecast") && source.isZero() && type.isPointer()) {
      return Constant.address(type, null, AddressSpace.nullBits(type.addressSpace()));
    }
    return displaced(source, 0, type, operation);
  }

  private Constant displaced(Constant source, long offset, Type type, Token where) {
    Global base = null;
    long total = offset;
    if (source instanceof Global global) {
      base = global;
    } else if (source instanceof Constant.Address address) {
      base = address.base();
      total += address.offset();
    } else if (source instanceof Constant.Int bits) {
      total += bits.unsigned();
    } else if (!source.isZero()) {
      throw in.error(where, "this constant expression is not supported");
    }
    if (!type.isInt() && !type.isPointer()) {
      throw in.error(where, "expected a pointer or an integer");
    }
    return base == null && type.isInt()
        ? Constant.of(type, total)
        : Constant.address(type, base, total);
  }

  // Attributes

  /** The attributes of a parameter or a result. */
  Attributes valueAttributes() {
    Attributes set = Attributes.NONE;
    while (in.at(Kind.WORD) || in.at(Kind.STRING)) {
      String word = in.peek().text();
      if (in.at(Kind.WORD) && known(word) == null && !IGNORED_VALUE_ATTRIBUTES.contains(word)) {
        break;
      }
      set = attribute(set);
    }
    return set;
  }

  /** Adds one attribute or group of them to a set; unknown ones are hints, and are dropped. */
  Attributes attribute(Attributes set) {
    Token token = in.next();
    if (token.kind() == Kind.GROUP) return set.union(group(token));
    if (token.kind() == Kind.STRING) {
      return set.with(token.text(), in.accept("=") ? in.expect(Kind.STRING, "a string") : "");
    }
    Attribute attribute = known(token.text());
    if (token.is("memory") && in.peek(2).is(")")) {
      attribute = known("memory(" + in.peek(1).text() + ")");
    }
    if (attribute == null || !(attribute.hasNumber() || attribute.hasType())) {
      if (in.peek().is("(")) in.skipBalanced();
      return attribute == null ? set : set.with(attribute);
    }
    boolean bracketed = in.accept("(") || in.accept("=");
    Attributes result;
    if (attribute == Attribute.ALIGN) {
      result = set.with(attribute, in.alignment());
    } else if (attribute.hasNumber()) {
      result = set.with(attribute, in.number());
    } else {
      result = set.with(attribute, type());
    }
    if (bracketed) in.accept(")");
    return result;
  }

  private static @Nullable Attribute known(String word) {
    for (Attribute attribute : Attribute.values()) {
      if (attribute.keyword().equals(word)) return attribute;
    }
    return null;
  }

  private Attributes group(Token name) {
    Attributes set = groups.get(name.text());
    if (set != null) return set;
    set = Attributes.NONE;
    groups.put(name.text(), set);
    if (!definitions.containsKey("#" + name.text())) return set;
    int resume = jumpTo("#", name);
    in.expect("{");
    while (!in.accept("}")) set = attribute(set);
    in.position = resume;
    groups.put(name.text(), set);
    return set;
  }

  // Metadata

  /** A node, written out or by number. Debug information and cycles read as empty nodes. */
  Metadata.Node node() {
    in.accept("distinct");
    Token token = in.peek();
    String name = in.expect(Kind.METADATA, "metadata");
    if (in.peek().is("(")) {
      in.skipBalanced();
      return EMPTY;
    }
    if (name.isEmpty()) return nodeItems();
    Metadata.Node node = nodes.putIfAbsent(name, EMPTY);
    if (node != null) return node;
    int resume = jumpTo("!", token);
    node = node();
    in.position = resume;
    nodes.put(name, node);
    return node;
  }

  private Metadata.Node nodeItems() {
    in.expect("{");
    List<Metadata> items = new ArrayList<>();
    while (!in.accept("}")) {
      if (!items.isEmpty()) in.expect(",");
      if (in.accept("null")) {
        items.add(EMPTY);
      } else if (!in.at(Kind.METADATA)) {
        items.add(new Metadata.Scalar(typedConstant()));
      } else if (in.peek(1).kind() == Kind.STRING) {
        in.next();
        items.add(new Metadata.Text(in.next().text()));
      } else {
        items.add(node());
      }
    }
    return new Metadata.Node(items);
  }
}
