package gpucc.irgen.ptx;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of one function, in the scopes that braces open. A label may follow its use, also from
 * an inner scope, so a jump is tied to its label only when a scope that has the label closes.
 */
final class PtxScopes {
  private static final int MAX_DEPTH = 1024;
  private static final int LONGEST_INDEX = 10;

  sealed interface Symbol {}

  record Register(Value slot, Type type, boolean isSigned) implements Symbol {}

  /** A register declared with {@code .v2} or {@code .v4}, by the names of its elements. */
  record Vector(List<String> elements, List<Register> registers) implements Symbol {}

  /** A variable in memory, whose pointer tells its state space. */
  record Variable(Value address) implements Symbol {}

  /** A managed variable, by the pointer to it. */
  record Managed(Value pointer) implements Symbol {}

  record Callee(Function function, PtxSignature signature) implements Symbol {}

  /** What an indirect call may lead to: a {@code .callprototype} or {@code .calltargets}. */
  record Prototype(PtxSignature signature) implements Symbol {}

  record BranchTargets(List<String> labels) implements Symbol {}

  private record Label(Block block) implements Symbol {}

  /** An empty block that will go on to a label, and which text or offset asked for it. */
  record Jump(String label, Block from, int text) {}

  /** {@code %r<count>}, whose registers are made when they are first named. */
  private record Range(long count, java.util.function.Function<String, Symbol> maker) {}

  private record Scope(Map<String, Symbol> symbols, Map<String, Range> ranges, List<Jump> jumps) {}

  private final List<Scope> scopes = new ArrayList<>();
  private final Map<String, Symbol> ofModule;

  PtxScopes(Map<String, Symbol> ofModule) {
    this.ofModule = ofModule;
    open();
  }

  void open() {
    if (scopes.size() > MAX_DEPTH) throw new AssemblyException("braces are nested too deeply");
    scopes.add(new Scope(new HashMap<>(), new HashMap<>(), new ArrayList<>()));
  }

  void close() {
    if (scopes.size() == 1) return;
    List<Jump> outward = tie(scopes.removeLast());
    scopes.getLast().jumps().addAll(outward);
  }

  /** Ends the function, and gives the jumps whose labels it lacks. */
  List<Jump> finish() {
    while (scopes.size() > 1) close();
    List<Jump> lost = tie(scopes.getFirst());
    for (Jump jump : lost) Builder.atEnd(jump.from()).unreachable();
    return lost;
  }

  private static List<Jump> tie(Scope scope) {
    List<Jump> others = new ArrayList<>();
    for (Jump jump : scope.jumps()) {
      if (scope.symbols().get(jump.label()) instanceof Label(Block block)) {
        Builder.atEnd(jump.from()).branch(block);
      } else {
        others.add(jump);
      }
    }
    return others;
  }

  void add(Jump jump) {
    scopes.getLast().jumps().add(jump);
  }

  void addLabel(String name, Block block) {
    if (scopes.getLast().symbols().put(name, new Label(block)) instanceof Label) {
      throw new AssemblyException("label '" + name + "' is defined twice");
    }
  }

  void declare(String name, Symbol symbol) {
    scopes.getLast().symbols().put(name, symbol);
  }

  void declareForFunction(String name, Symbol symbol) {
    scopes.getFirst().symbols().put(name, symbol);
  }

  void declareRange(String prefix, long count, java.util.function.Function<String, Symbol> maker) {
    scopes.getLast().ranges().put(prefix, new Range(count, maker));
  }

  @Nullable Symbol find(String name) {
    int dot = name.length() - 2;
    if (dot > 0
        && name.indexOf('.') == dot
        && find(name.substring(0, dot)) instanceof Vector vector) {
      int lane = "xyzwrgba".indexOf(name.charAt(dot + 1)) % 4;
      return lane >= 0 && lane < vector.registers().size() ? vector.registers().get(lane) : null;
    }
    for (int i = scopes.size() - 1; i >= 0; i--) {
      Scope scope = scopes.get(i);
      Symbol symbol = scope.symbols().get(name);
      if (symbol == null && !scope.ranges().isEmpty()) symbol = fromRange(scope, name);
      if (symbol != null) return symbol;
    }
    return ofModule.get(name);
  }

  /** A prefix may itself end in digits. */
  private static @Nullable Symbol fromRange(Scope scope, String name) {
    int first = Math.max(1, name.length() - LONGEST_INDEX);
    for (int at = name.length() - 1; at >= first && Character.isDigit(name.charAt(at)); at--) {
      Range range = scope.ranges().get(name.substring(0, at));
      if (range != null
          && (name.charAt(at) != '0' || at == name.length() - 1)
          && Long.parseLong(name, at, name.length(), 10) < range.count()) {
        return scope.symbols().computeIfAbsent(name, range.maker());
      }
    }
    return null;
  }
}
