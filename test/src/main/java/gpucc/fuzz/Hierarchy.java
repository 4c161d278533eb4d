package gpucc.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Random classes that derive from and hold one another. Their constructors, assignments and
 * destructors note that they ran, and which virtual functions the object has at that moment. Each
 * can be made with no arguments, copied and assigned, and its {@code digest()} reads all its
 * fields.
 */
final class Hierarchy {
  /** What a class may declare, and must declare if it would inherit it twice. */
  enum Member {
    ID,
    METHOD,
    CONVERSION,
    SELF,
    ALLOCATION
  }

  record Base(Node node, boolean isVirtual) {}

  /** One class. */
  static final class Node {
    final String name;
    final List<Base> bases = new ArrayList<>();
    final List<Integers.Field> fields = new ArrayList<>();
    final Set<Member> members = EnumSet.noneOf(Member.class);
    @Nullable Node part;
    boolean takesNumber;
    boolean hasVirtualDestructor;

    Node(String name) {
      this.name = name;
    }

    /** The classes of all subobjects, this one's first, as often as each occurs. */
    List<Node> subobjects() {
      List<Node> all = new ArrayList<>();
      collect(all, new HashSet<>());
      return all;
    }

    private void collect(List<Node> all, Set<Node> shared) {
      all.add(this);
      for (Base base : bases) {
        if (!base.isVirtual() || shared.add(base.node())) base.node().collect(all, shared);
      }
    }

    /** Itself and the bases that it converts to. */
    List<Node> views() {
      List<Node> all = subobjects();
      return all.stream().filter(it -> Collections.frequency(all, it) == 1).toList();
    }

    List<Node> virtualBases() {
      return subobjects().stream()
          .flatMap(it -> it.bases.stream())
          .filter(Base::isVirtual)
          .map(Base::node)
          .distinct()
          .toList();
    }

    /** The bases that its constructors initialise. */
    List<Node> constructed() {
      return Stream.concat(virtualBases().stream(), bases.stream().map(Base::node))
          .distinct()
          .toList();
    }

    /** Whether it can name each base that it constructs, or that a covariant result converts to. */
    boolean isUnambiguous() {
      return views().containsAll(constructed())
          && subobjects().stream()
              .filter(it -> it.members.contains(Member.SELF))
              .allMatch(views()::contains);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  final List<Node> classes = new ArrayList<>();
  private final Dice dice;
  private final Integers integers;
  private final StringBuilder text;

  Hierarchy(Dice dice, StringBuilder text) {
    this.dice = dice;
    this.integers = new Integers(dice);
    this.text = text;
  }

  void addClass() {
    Node node = new Node("C" + classes.size());
    for (Node base : dice.some(dice.below(4), classes)) {
      node.bases.add(new Base(base, dice.oneIn(2)));
      if (!node.isUnambiguous()) node.bases.removeLast();
    }
    if (!classes.isEmpty() && dice.oneIn(4)) node.part = dice.oneOf(classes);
    StringJoiner bases = new StringJoiner(", ", " : ", "").setEmptyValue("");
    for (Base base : node.bases) bases.add((base.isVirtual() ? "virtual " : "") + base.node());
    line("struct %s%s%s {", dice.oneIn(12) ? "alignas(64) " : "", node, bases);
    functions(node);
    boolean hasConstructors = dice.oneIn(2);
    fields(node, hasConstructors);
    if (hasConstructors) constructors(node);
    else inheritConstructors(node);
    destructor(node);
    line("};");
    classes.add(node);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency.
  private void line(String format, Object... arguments) {
    text.append(String.format(format, arguments)).append('\n');
  }

  private boolean declares(Node node, Member member, int odds) {
    long inherited = node.bases.stream().filter(it -> it.node().members.contains(member)).count();
    boolean declares = inherited > 1 || dice.oneIn(inherited == 1 ? 2 : odds);
    if (declares || inherited > 0) node.members.add(member);
    return declares;
  }

  private void functions(Node node) {
    if (declares(node, Member.ID, 3)) {
      line("__device__ virtual u32 id() const { return %d; }", dice.tag());
    }
    if (declares(node, Member.METHOD, 4)) {
      line(
          "__device__ virtual u64 method(int x) const { return mix(digest(), x + %d); }",
          dice.tag());
    }
    if (declares(node, Member.CONVERSION, 6)) {
      line(
          "__device__ %soperator short() const { return digest() + %d; }",
          dice.oneOf("", "virtual "), dice.tag());
    }
    if (declares(node, Member.SELF, 8)) {
      line("__device__ virtual %s *self() { return this; }", node);
    }
    if (declares(node, Member.ALLOCATION, 8)) {
      for (String form : List.of("", "[]")) {
        line(
            "__device__ static void *operator new%s(size_t bytes) { return take(bytes + %d); }",
            form, dice.tag());
        String size = dice.oneIn(2) ? "bytes" : "";
        line(
            "__device__ static void operator delete%s(void *p%s) { give(p, %s); }",
            form, size.isEmpty() ? "" : ", size_t bytes", size.isEmpty() ? dice.tag() : size);
      }
    }
  }

  /** What is known of the object's dynamic type, even before its fields are. */
  private String identity(Node node) {
    return dice.tag() + (node.members.contains(Member.ID) ? " + id()" : "");
  }

  private void fields(Node node, boolean mayBeBitFields) {
    StringBuilder digest = new StringBuilder("1");
    for (int i = dice.below(4); i > 0; i--) {
      Integers.Field field =
          integers.field(
              node.name.toLowerCase(Locale.ROOT) + "_" + i, mayBeBitFields && dice.oneIn(2));
      node.fields.add(field);
      line("%s%s;", field.declaration(), field.width() == 0 ? " = " + identity(node) : "");
      digest.insert(0, "mix(").append(", ").append(field.name()).append(')');
    }
    if (node.part != null) {
      int length = dice.between(1, 2);
      line("%s part[%d];", node.part, length);
      digest.insert(0, "mix(").append(", part[").append(length - 1).append("].digest())");
    }
    for (Base base : node.bases) {
      digest
          .insert(0, "mix(")
          .append(", static_cast<const ")
          .append(base.node())
          .append(" &>(*this).digest())");
    }
    line("__device__ u64 digest() const { return %s; }", digest);
  }

  private void constructors(Node node) {
    node.takesNumber = true;
    line(
        "__device__ %s(u32 x)%s { note(%s); }",
        node,
        initializers(
            node,
            base -> base.takesNumber && !dice.oneIn(3) ? "x + " + dice.tag() : "",
            "x * 77 + " + identity(node)),
        identity(node));
    line(
        "__device__ %s()%s { note(%s); }",
        node,
        dice.oneIn(2)
            ? " : " + node + "(" + dice.tag() + "u)"
            : initializers(node, _ -> "", identity(node)),
        identity(node));
    if (dice.oneIn(2)) return;
    for (String reference :
        dice.oneIn(2) ? List.of("const %s &") : List.of("const %s &", "%s &&")) {
      String parameter = String.format(reference, node);
      if (dice.oneIn(3)) line("%s(%s) = default;", node, parameter);
      else
        line(
            "__device__ %s(%s other)%s { note(%s); }",
            node,
            parameter,
            initializers(
                node,
                base -> "static_cast<" + String.format(reference, base) + ">(other)",
                "other.digest()"),
            identity(node));
      if (dice.oneIn(2)) line("%s &operator=(%s) = default;", node, parameter);
      else
        line(
            "__device__ %s%s &operator=(%s other) { note(other.digest() + %s); return *this; }",
            dice.oneIn(6) ? "virtual " : "", node, parameter, identity(node));
    }
  }

  private String initializers(Node node, Function<Node, String> argument, String value) {
    StringJoiner list = new StringJoiner(", ", " : ", "").setEmptyValue("");
    for (Node base : node.constructed()) list.add(base + "(" + argument.apply(base) + ")");
    for (Integers.Field field : node.fields) {
      if (field.width() > 0 || dice.oneIn(2)) list.add(field.name() + "(" + value + ")");
    }
    return list.toString();
  }

  private void inheritConstructors(Node node) {
    List<Node> sources = node.bases.stream().map(Base::node).filter(it -> it.takesNumber).toList();
    if (sources.isEmpty() || dice.oneIn(3)) return;
    Node base = dice.oneOf(sources);
    // The constructor must come from a class that the object has once.
    node.takesNumber = node.views().containsAll(base.subobjects());
    if (node.takesNumber) line("using %s::%s;", base, base);
  }

  private void destructor(Node node) {
    node.hasVirtualDestructor = node.bases.stream().anyMatch(it -> it.node().hasVirtualDestructor);
    if (dice.oneIn(2)) return;
    node.hasVirtualDestructor |= dice.oneIn(2);
    line(
        "__device__ %s~%s() { note(digest() + %s); }",
        node.hasVirtualDestructor ? "virtual " : "", node, identity(node));
  }
}
