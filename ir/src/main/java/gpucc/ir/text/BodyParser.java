package gpucc.ir.text;

import gpucc.ir.Allocation;
import gpucc.ir.AtomicOp;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.CallSite;
import gpucc.ir.Constant;
import gpucc.ir.Detail;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Indices;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.LoopHint;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Metadata;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.text.Tokens.Kind;
import gpucc.ir.text.Tokens.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one function's blocks. A value that is used before its definition gets a stand-in. */
final class BodyParser {
  private static final Map<String, Op> OPS = new HashMap<>();

  static {
    for (Op op : Op.values()) OPS.put(op.keyword(), op);
    OPS.keySet().removeAll(List.of("ptradd", "intrinsic", "condbr"));
    OPS.put("getelementptr", Op.PTRADD);
  }

  private record Forward(Instruction standIn, Token firstUse) {}

  private final Tokens in;
  private final TermParser terms;
  private final Function function;
  private final Builder builder = new Builder();
  private final Map<String, Value> values = new HashMap<>();
  private final Map<String, Forward> forwardValues = new LinkedHashMap<>();
  private final Map<String, Block> blocks = new HashMap<>();
  private final Map<String, Token> forwardBlocks = new LinkedHashMap<>();
  private final List<Block> order = new ArrayList<>();
  private int nextNumber;

  BodyParser(Tokens in, TermParser terms, Function function) {
    this.in = in;
    this.terms = terms;
    this.function = function;
  }

  void parse(List<String> parameterNames) {
    for (int i = 0; i < parameterNames.size(); i++) {
      define(parameterNames.get(i), function.argument(i), in.peek());
    }
    function.eraseBody();
    do {
      startBlock();
      while (!builder.block().isTerminated()) statement();
    } while (!in.accept("}"));
    if (!forwardValues.isEmpty()) {
      throw undefined(forwardValues.values().iterator().next().firstUse());
    }
    if (!forwardBlocks.isEmpty()) throw undefined(forwardBlocks.values().iterator().next());
    function.orderBlocks(order);
    function.renumber();
  }

  private RuntimeException undefined(Token name) {
    return in.error(name, "'%" + name.text() + "' is not defined");
  }

  /** Unnamed values and blocks share one sequence of numbers. */
  private String numbered(String name) {
    if (name.isEmpty()) return Integer.toString(nextNumber++);
    if (name.equals(Integer.toString(nextNumber))) nextNumber++;
    return name;
  }

  private static String hint(String name) {
    return name.isEmpty() || Character.isDigit(name.charAt(0)) ? "" : name;
  }

  private void startBlock() {
    Token token = in.peek();
    String name = numbered(in.at(Kind.LABEL) ? in.next().text() : "");
    Block block = blocks.get(name);
    if (block == null) {
      block = function.addBlock(hint(name));
      blocks.put(name, block);
    } else if (forwardBlocks.remove(name) == null) {
      throw in.error(token, "redefinition of '%" + name + "'");
    }
    order.add(block);
    builder.positionAtEnd(block);
  }

  private Block block() {
    Token token = in.peek();
    String name = in.expect(Kind.LOCAL, "a label");
    Block block = blocks.get(name);
    if (block == null) {
      block = function.addBlock(hint(name));
      blocks.put(name, block);
      forwardBlocks.put(name, token);
    }
    return block;
  }

  private Block label() {
    in.expect("label");
    return block();
  }

  private void define(String written, Value value, Token where) {
    String name = numbered(written);
    if (values.put(name, value) != null) throw in.error(where, "redefinition of '%" + name + "'");
    if (value instanceof Local local && local.name().isEmpty()) local.setName(hint(name));
    Forward forward = forwardValues.remove(name);
    if (forward != null) {
      checkType(value, forward.standIn().type(), forward.firstUse());
      forward.standIn().replaceUsesWith(value);
    }
  }

  private void checkType(Value value, Type expected, Token use) {
    if (!value.type().equals(expected)) {
      throw in.error(
          use, "'%" + use.text() + "' has type '" + value.type() + "', not '" + expected + "'");
    }
  }

  private Value value(Type type) {
    if (!in.at(Kind.LOCAL)) return builder.materialize(terms.constant(type));
    Token token = in.next();
    Value value = values.get(token.text());
    if (value == null) {
      Forward forward = forwardValues.get(token.text());
      if (forward == null) {
        forward = new Forward(new Instruction(Op.PHI, type, Flags.NONE, null), token);
        forwardValues.put(token.text(), forward);
      }
      value = forward.standIn();
    }
    checkType(value, type, token);
    return value;
  }

  private Value operand() {
    return value(terms.type());
  }

  private Value nextOperand() {
    in.expect(",");
    return operand();
  }

  private void statement() {
    Token start = in.peek();
    if (in.at(Kind.GROUP)) {
      in.next();
      in.skipLine();
      return;
    }
    String name = "";
    if (in.at(Kind.LOCAL)) {
      name = in.next().text();
      in.expect("=");
    }
    if (!in.accept("tail") && !in.accept("notail")) in.accept("musttail");
    Token keyword = in.next();
    Op op = keyword.kind() == Kind.WORD ? OPS.get(keyword.text()) : null;
    if (op == null) throw in.error(keyword, "unknown instruction '" + keyword.text() + "'");
    builder.setLocation(in.location(keyword));
    Value result = instruction(op, flags(), keyword);
    if (result instanceof Instruction standIn && standIn.isErased()) {
      result = create(Op.FREEZE, result.type(), Flags.NONE, null, result);
    }
    while (in.accept(",")) attachment(result);
    if (!result.type().isVoid()) define(name, result, start);
  }

  private int flags() {
    int flags = Flags.NONE;
    while (true) {
      int bit = in.at(Kind.WORD) ? List.of(Spelling.FLAG_WORDS).indexOf(in.peek().text()) : -1;
      if (bit >= 0) {
        flags |= 1 << bit;
      } else if (in.peek().is("fast")) {
        flags |= Flags.FAST;
      } else if (in.peek().is("volatile")) {
        flags |= Flags.VOLATILE;
      } else if (!isIgnoredFlag(in.peek())) {
        return flags;
      }
      in.next();
    }
  }

  private static boolean isIgnoredFlag(Token word) {
    return word.is("samesign") || word.is("nusw") || word.is("atomic") || word.is("weak");
  }

  private Instruction create(
      Op op, Type type, int flags, @Nullable Detail detail, Value... operands) {
    return builder.insert(new Instruction(op, type, flags, detail, operands));
  }

  private Value instruction(Op op, int flags, Token keyword) {
    return switch (op) {
      case ICMP, FCMP -> comparison(op, flags);
      case SELECT, INSERTELEMENT -> {
        Value[] operands = {operand(), nextOperand(), nextOperand()};
        yield create(op, operands[op == Op.SELECT ? 1 : 0].type(), flags, null, operands);
      }
      case EXTRACTELEMENT -> {
        Value vector = operand();
        yield create(op, vector.type().scalar(), flags, null, vector, nextOperand());
      }
      case SHUFFLEVECTOR -> shuffle();
      case EXTRACTVALUE, INSERTVALUE -> memberAccess(op);
      case PTRADD -> elementAddress(flags, keyword);
      case PHI -> phi(flags);
      case ALLOCA -> alloca();
      case LOAD, STORE, ATOMICRMW, CMPXCHG, FENCE -> memory(op, flags);
      case CALL -> call(flags);
      case BR -> branch();
      case SWITCH -> switchStatement();
      case RET -> in.accept("void") ? builder.ret() : builder.ret(operand());
      case UNREACHABLE -> builder.unreachable();
      default -> arithmetic(op, flags);
    };
  }

  private Value arithmetic(Op op, int flags) {
    Value first = operand();
    if (op.isBinary()) {
      in.expect(",");
      return create(op, first.type(), flags, null, first, value(first.type()));
    }
    if (!op.isCast()) return create(op, first.type(), flags, null, first);
    in.expect("to");
    Type type = terms.type();
    return type.equals(first.type()) ? first : create(op, type, flags, null, first);
  }

  private Value comparison(Op op, int flags) {
    Token word = in.next();
    Predicate predicate =
        Spelling.byKeyword(Predicate.values(), (op == Op.FCMP ? "f" : "") + word.text());
    if (predicate == null) throw in.error(word, "unknown comparison '" + word.text() + "'");
    Value left = operand();
    in.expect(",");
    return create(op, left.type().withScalar(Type.I1), flags, predicate, left, value(left.type()));
  }

  private Value shuffle() {
    Value first = operand();
    Value second = nextOperand();
    in.expect(",");
    Constant mask = terms.typedConstant();
    int[] lanes = new int[mask.type().memberCount()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = mask.member(i) instanceof Constant.Int lane ? (int) lane.value() : -1;
    }
    Type type = Type.vector(first.type().scalar(), lanes.length);
    return create(Op.SHUFFLEVECTOR, type, Flags.NONE, new Indices(lanes), first, second);
  }

  private boolean acceptCommaBeforeOperand() {
    return in.peek(1).kind() != Kind.METADATA && in.accept(",");
  }

  private Value memberAccess(Op op) {
    Value aggregate = operand();
    Value member = op == Op.INSERTVALUE ? nextOperand() : null;
    Type type = aggregate.type();
    int[] path = {};
    while (acceptCommaBeforeOperand()) {
      Token where = in.peek();
      int index = in.number(Integer.MAX_VALUE);
      terms.checkMember(type, index, where);
      type = type.member(index);
      path = Arrays.copyOf(path, path.length + 1);
      path[path.length - 1] = index;
    }
    return member == null
        ? create(op, type, Flags.NONE, new Indices(path), aggregate)
        : create(op, aggregate.type(), Flags.NONE, new Indices(path), aggregate, member);
  }

  private Value elementAddress(int flags, Token keyword) {
    Type current = terms.type();
    Value address = nextOperand();
    for (boolean first = true; acceptCommaBeforeOperand(); first = false) {
      Token where = in.peek();
      Value index = operand();
      if (!address.type().isPointer() || !index.type().isInt()) {
        throw in.error(keyword, "'getelementptr' needs one pointer and integer indices");
      }
      long field = index instanceof Constant.Int constant ? constant.value() : -1;
      if (!first) terms.checkMember(current, field, where);
      if (!first && current instanceof Type.Struct) {
        address = builder.ptrAdd(address, Constant.i64(current.memberOffset((int) field)), flags);
        current = current.member((int) field);
      } else {
        if (!first) current = current.member(0);
        address = builder.element(address, index, current.size(), flags);
      }
    }
    return address;
  }

  private Value phi(int flags) {
    Instruction phi = create(Op.PHI, terms.type(), flags, null);
    if (!order.getFirst().isTerminated()) throw phi.error("the entry block cannot have a phi");
    builder.positionBefore(order.getFirst().terminator());
    do {
      in.expect("[");
      Value value = value(phi.type());
      in.expect(",");
      Block from = block();
      in.expect("]");
      if (phi.incomingIndex(from) < 0) phi.addIncoming(value, from);
    } while (acceptCommaBeforeOperand());
    builder.positionAtEnd(phi.block());
    return phi;
  }

  private Value alloca() {
    Type type = terms.type();
    int alignment = type.alignment();
    int space = 0;
    while (acceptCommaBeforeOperand()) {
      if (in.accept("align")) {
        alignment = in.alignment();
      } else if (in.peek().is("addrspace")) {
        space = terms.addressSpace();
      } else {
        Token where = in.peek();
        if (!(operand() instanceof Constant.Int count)) {
          throw in.error(where, "an 'alloca' of variable size is not supported");
        }
        type = Type.array(type, count.unsigned());
      }
    }
    Instruction slot =
        create(Op.ALLOCA, Type.pointer(space), Flags.NONE, new Allocation(type, alignment));
    if (order.size() > 1) order.getFirst().prepend(slot);
    return slot;
  }

  private Value memory(Op op, int flags) {
    AtomicOp operation = AtomicOp.XCHG;
    if (op == Op.ATOMICRMW) {
      Token word = in.next();
      operation = Spelling.byKeyword(AtomicOp.values(), word.text());
      if (operation == null) throw in.error(word, "unknown atomic operation '" + word.text() + "'");
    }
    Type accessed = op == Op.LOAD ? terms.type() : Type.VOID;
    Value[] operands =
        switch (op) {
          case LOAD -> new Value[] {nextOperand()};
          case STORE, ATOMICRMW -> new Value[] {operand(), nextOperand()};
          case CMPXCHG -> new Value[] {operand(), nextOperand(), nextOperand()};
          default -> new Value[0];
        };
    if (op == Op.STORE) operands = new Value[] {operands[1], operands[0]};
    if (operands.length > 1) accessed = operands[1].type();
    SyncScope scope = scope();
    Ordering ordering = ordering();
    Ordering failure = ordering();
    if (failure.acquires() && ordering == Ordering.RELEASE) ordering = Ordering.ACQ_REL;
    if (failure.compareTo(ordering) > 0) ordering = failure;
    int alignment = accessed.alignment();
    if (acceptCommaBeforeOperand()) {
      in.expect("align");
      alignment = in.alignment();
    }
    Type type =
        op == Op.STORE ? Type.VOID : op == Op.CMPXCHG ? Type.struct(accessed, Type.I1) : accessed;
    return create(
        op, type, flags, new MemoryAccess(alignment, ordering, scope, operation), operands);
  }

  /** The {@code -one-as} scopes are weaker, so reading them as the full ones is safe. */
  private SyncScope scope() {
    if (!in.accept("syncscope")) return SyncScope.SYSTEM;
    in.expect("(");
    Token token = in.peek();
    String name = in.expect(Kind.STRING, "a scope").replace("-one-as", "").replace("one-as", "");
    in.expect(")");
    SyncScope scope =
        name.isEmpty() ? SyncScope.SYSTEM : Spelling.byKeyword(SyncScope.values(), name);
    if (scope == null) throw in.error(token, "unknown synchronisation scope '" + name + "'");
    return scope;
  }

  private Ordering ordering() {
    Ordering ordering =
        in.at(Kind.WORD) ? Spelling.byKeyword(Ordering.values(), in.peek().text()) : null;
    if (ordering == null) return Ordering.NOT_ATOMIC;
    in.next();
    return ordering;
  }

  private Value call(int flags) {
    if (!in.accept("fastcc") && !in.accept("spir_func")) in.accept("ccc");
    Attributes resultAttributes = terms.valueAttributes();
    Type result = terms.type();
    Token name = in.peek();
    boolean isAssembly = in.accept("asm");
    boolean isIntrinsic = name.kind() == Kind.GLOBAL && name.text().startsWith("llvm.");
    String text = "";
    Value callee = null;
    if (isAssembly) {
      while (!in.at(Kind.STRING)) in.next();
      text = in.next().text();
      in.expect(",");
      in.next();
    } else if (isIntrinsic) {
      in.next();
    } else {
      callee = value(Type.PTR);
    }
    List<Value> arguments = new ArrayList<>();
    List<Attributes> attributes = new ArrayList<>();
    in.expect("(");
    for (boolean first = true; !in.accept(")"); first = false) {
      if (!first) in.expect(",");
      if (in.accept("metadata")) {
        if (name.text().startsWith("llvm.read_register")) text = registerName();
        while (!in.peek().is(",") && !in.peek().is(")")) in.skipBalanced();
      } else {
        Type type = terms.type();
        attributes.add(terms.valueAttributes());
        arguments.add(value(type));
      }
    }
    Attributes own = Attributes.NONE;
    Value mask = null;
    while (in.lineContinues() && !in.peek().is(",") && !in.peek().is("}")) {
      if (!in.peek().is("[")) {
        own = terms.attribute(own);
      } else if (isIntrinsic && in.peek(1).text().equals(Spelling.LANE_MASK)) {
        mask = laneMask();
      } else {
        in.skipBalanced();
      }
    }
    if (callee != null) {
      return builder.call(
          result, callee, arguments, new CallSite(own, resultAttributes, attributes));
    }
    ForeignCalls foreign = new ForeignCalls(builder, result, arguments);
    if (isAssembly) return foreign.assembly(text);
    if (mask != null) return foreign.masked(name.text(), mask);
    return foreign.intrinsic(name.text(), text, flags | bulkAlignment(arguments, attributes));
  }

  private Value laneMask() {
    in.expect("[");
    in.next();
    in.expect("(");
    Value mask = operand();
    in.expect(")");
    in.expect("]");
    return mask;
  }

  private String registerName() {
    List<Metadata> items = terms.node().items();
    return !items.isEmpty() && items.getFirst() instanceof Metadata.Text name ? name.text() : "";
  }

  private static int bulkAlignment(List<Value> arguments, List<Attributes> attributes) {
    if (arguments.size() != 4 || !arguments.getFirst().type().isPointer()) return Flags.NONE;
    long alignment = attributes.getFirst().number(Attribute.ALIGN);
    if (arguments.get(1).type().isPointer()) {
      alignment = Math.min(alignment, attributes.get(1).number(Attribute.ALIGN));
    }
    return Flags.ofBulkAlignment((int) alignment);
  }

  private Value branch() {
    if (in.peek().is("label")) return builder.branch(label());
    Value condition = operand();
    in.expect(",");
    Block ifTrue = label();
    in.expect(",");
    return builder.branch(condition, ifTrue, label());
  }

  private Value switchStatement() {
    Value value = operand();
    in.expect(",");
    Block otherwise = label();
    in.expect("[");
    List<Constant> cases = new ArrayList<>();
    List<Block> targets = new ArrayList<>();
    while (!in.accept("]")) {
      cases.add(terms.typedConstant());
      in.expect(",");
      targets.add(label());
    }
    return builder.switchOn(value, otherwise, cases, targets);
  }

  private void attachment(Value target) {
    String name = in.expect(Kind.METADATA, "metadata");
    Metadata.Node node = terms.node();
    if (!(target instanceof Instruction instruction)) return;
    int mark = List.of(Spelling.MARK_NAMES).indexOf(name);
    if (mark >= 0 && (!name.equals("fpmath") || allowsSeveralUlps(node))) {
      instruction.setFlags(instruction.flags() | Spelling.MARK_FLAGS[mark]);
    } else if (name.equals("llvm.loop") && instruction.op().isTerminator()) {
      for (Metadata item : node.items()) {
        LoopHint hint = item instanceof Metadata.Node property ? loopHint(property.items()) : null;
        if (hint != null) instruction.setDetail(hint);
      }
    }
  }

  private static boolean allowsSeveralUlps(Metadata.Node node) {
    return !node.items().isEmpty()
        && node.items().getFirst() instanceof Metadata.Scalar scalar
        && scalar.value() instanceof Constant.Fp ulps
        && ulps.value() >= 2.5;
  }

  private static @Nullable LoopHint loopHint(List<Metadata> property) {
    if (property.isEmpty() || !(property.getFirst() instanceof Metadata.Text name)) return null;
    return switch (name.text()) {
      case "llvm.loop.unroll.disable", "llvm.loop.unroll.runtime.disable" -> LoopHint.NO_UNROLL;
      case "llvm.loop.unroll.enable", "llvm.loop.unroll.full" -> LoopHint.UNROLL;
      case "llvm.loop.unroll.count" ->
          property.getLast() instanceof Metadata.Scalar scalar
                  && scalar.value() instanceof Constant.Int count
              ? new LoopHint((int) Math.max(1, count.value()))
              : null;
      default -> null;
    };
  }
}
