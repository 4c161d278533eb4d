package gpucc.backend.abi;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Who may call whom, and so which inputs each function has to be given. An indirect call may reach
 * any function whose address is taken.
 */
public final class CallGraph {
  private static final class Node {
    final Set<Function> callees = new LinkedHashSet<>();
    final Set<Function> reached = new LinkedHashSet<>();
    final EnumSet<Need> needs = EnumSet.noneOf(Need.class);
    boolean calls;
    boolean callsIndirectly;
  }

  private final Target target;
  private final Map<Function, Node> nodes = new HashMap<>();
  private final Set<Function> addressTaken = new LinkedHashSet<>();
  private boolean sharesPrivateMemory;

  public CallGraph(Module module, Target target) {
    this.target = target;
    List<Function> functions = module.functions();
    for (GlobalVariable variable : module.variables()) {
      if (variable.initializer() != null) noteAddresses(variable.initializer());
    }
    for (Function function : functions) nodes.put(function, scan(function));
    for (Function function : functions) {
      if (node(function).callsIndirectly) node(function).callees.addAll(addressTaken);
    }
    for (Function function : functions) findReached(node(function));
    for (Function function : functions) {
      if (!isRecursive(function)) continue;
      // The check for stack overflow reads the stack's size from the dispatch packet.
      node(function).needs.add(Need.DISPATCH_POINTER);
      noteTrap(node(function).needs);
    }
    for (Function function : functions) {
      Node node = node(function);
      for (Function callee : node.reached) node.needs.addAll(node(callee).needs);
    }
  }

  public Set<Need> needs(Function function) {
    return node(function).needs;
  }

  /** What any of the functions that a call may reach needs. */
  public Set<Need> needsOfCall(Instruction call) {
    Function callee = call.calledFunction();
    if (callee != null) return needs(callee);
    Set<Need> all = EnumSet.noneOf(Need.class);
    for (Function candidate : addressTaken) all.addAll(needs(candidate));
    return all;
  }

  /** The functions that an indirect call may reach. */
  public Set<Function> addressTaken() {
    return addressTaken;
  }

  /** Whether any flat pointer in the module may be into private memory. */
  public boolean sharesPrivateMemory() {
    return sharesPrivateMemory;
  }

  public boolean makesCalls(Function function) {
    return node(function).calls;
  }

  public Set<Function> callees(Function function) {
    return node(function).callees;
  }

  /** The functions that may run during a call of this one. */
  public Set<Function> reached(Function function) {
    return node(function).reached;
  }

  public boolean isRecursive(Function function) {
    return node(function).reached.contains(function);
  }

  private Node node(Function function) {
    return Objects.requireNonNull(nodes.get(function));
  }

  private void findReached(Node node) {
    ArrayDeque<Function> work = new ArrayDeque<>(node.callees);
    while (!work.isEmpty()) {
      Function next = work.pop();
      if (node.reached.add(next)) work.addAll(node(next).callees);
    }
  }

  private void noteAddresses(Constant constant) {
    switch (constant) {
      case Function function when !function.isKernel() -> addressTaken.add(function);
      case Constant.Address address when address.base() != null ->
          noteAddresses(Objects.requireNonNull(address.base()));
      case Constant.Aggregate aggregate -> aggregate.members().forEach(this::noteAddresses);
      default -> {}
    }
  }

  private Node scan(Function function) {
    Node node = new Node();
    if (function.isDeclaration()) {
      node.needs.addAll(EnumSet.range(Need.WORKITEM_X, Need.FLAT_SCRATCH));
    }
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        for (int i = 0; i < instruction.argumentCount(); i++) {
          if (instruction.operand(i) instanceof Constant constant) noteAddresses(constant);
        }
        switch (instruction.op()) {
          case CALL -> noteCall(instruction, node);
          case INTRINSIC -> noteIntrinsic(instruction, node.needs);
          case ADDRSPACECAST -> noteCast(instruction.operand(0).type().addressSpace(), node.needs);
          default -> {}
        }
      }
    }
    return node;
  }

  private static void noteCall(Instruction call, Node node) {
    Function callee = call.calledFunction();
    if (callee != null && callee.isKernel()) throw call.error("a kernel cannot be called");
    node.calls = true;
    if (callee == null) node.callsIndirectly = true;
    else node.callees.add(callee);
  }

  private void noteCast(int from, Set<Need> needs) {
    if (from == AddressSpace.PRIVATE) {
      needs.add(Need.FLAT_SCRATCH);
      sharesPrivateMemory = true;
    }
    if (from == AddressSpace.PRIVATE || from == AddressSpace.LOCAL) noteAperture(needs);
  }

  private void noteAperture(Set<Need> needs) {
    if (target.generation() == Generation.GFX8) needs.add(Need.HIDDEN_ARGUMENTS);
  }

  private void noteTrap(Set<Need> needs) {
    if (target.has(Feature.TRAP_NEEDS_QUEUE)) needs.add(Need.QUEUE_POINTER);
  }

  private void noteIntrinsic(Instruction call, Set<Need> needs) {
    switch (call.intrinsic()) {
      case AMDGCN_WORKITEM_ID_X -> needs.add(Need.WORKITEM_X);
      case AMDGCN_WORKITEM_ID_Y -> needs.add(Need.WORKITEM_Y);
      case AMDGCN_WORKITEM_ID_Z -> needs.add(Need.WORKITEM_Z);
      case AMDGCN_WORKGROUP_ID_X -> needs.add(Need.GROUP_X);
      case AMDGCN_WORKGROUP_ID_Y -> needs.add(Need.GROUP_Y);
      case AMDGCN_WORKGROUP_ID_Z -> needs.add(Need.GROUP_Z);
      case AMDGCN_DISPATCH_PTR -> needs.add(Need.DISPATCH_POINTER);
      case AMDGCN_QUEUE_PTR -> needs.add(Need.QUEUE_POINTER);
      case TRAP, GPUCC_STACK_OVERFLOW -> noteTrap(needs);
      case AMDGCN_IS_SHARED, AMDGCN_IS_PRIVATE -> noteAperture(needs);
      case AMDGCN_IMPLICITARG_PTR -> {
        needs.add(Need.HIDDEN_ARGUMENTS);
        for (Instruction user : call.users()) {
          if (!user.is(Op.PTRADD) || !(user.operand(1) instanceof Constant.Int offset)) continue;
          Need need = KernelArguments.needAt(offset.value());
          if (need != null) needs.add(need);
        }
      }
      default -> {}
    }
  }
}
