package gpucc.backend.emit;

import gpucc.backend.abi.KernelSetup;
import gpucc.backend.emit.Moves.Place;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.MaskOps;
import gpucc.backend.mir.Temp;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor.Input;
import java.util.List;

/** What a kernel or a function does before and after its body. */
final class Prologue {
  private static final Register SP = Convention.STACK_POINTER;

  /** The operands of {@code s_setreg} for the halves of gfx10's flat scratch base. */
  private static final int FLAT_SCRATCH_LOW = 20 | 31 << 11;

  private static final int FLAT_SCRATCH_HIGH = 21 | 31 << 11;

  private final Output out;
  private final Target target;
  private final Frame frame;
  private final FrameLayout layout;
  private final Moves moves;

  Prologue(Output out, Frame frame, FrameLayout layout, Moves moves) {
    this.out = out;
    this.target = out.target;
    this.frame = frame;
    this.layout = layout;
    this.moves = moves;
  }

  private Operand scaled(long bytes) {
    return Operand.constant(bytes * Convention.stackScale(target));
  }

  /** Sets up scratch as the "Flat Scratch" section of LLVM's AMDGPUUsage describes. */
  void enterKernel(KernelSetup setup, boolean scratch, boolean lds) {
    if (scratch && Convention.usesScratchBuffer(target)) {
      Register wave = Register.sgpr(setup.register(Input.PRIVATE_SEGMENT));
      if (setup.has(Input.FLAT_SCRATCH_INIT)) {
        initializeFlatScratch(Register.sgpr(setup.register(Input.FLAT_SCRATCH_INIT), 2), wave);
      }
      out.add64(Convention.SCRATCH_RESOURCE, Convention.SCRATCH_RESOURCE, wave);
    }
    if (setup.mixesUnderstudies()) {
      out.add(Opcode.S_MOV_B32, Register.EXEC.part(1), Register.EXEC.part(0));
    } else if (setup.hasUnderstudies()) {
      Register second = Register.EXEC.part(1);
      out.add(Opcode.S_CMP_EQ_U32, second, Operand.constant(0));
      out.add(Opcode.S_CSELECT_B32, second, Register.EXEC.part(0), second);
    }
    if (frame.makesCalls()) out.add(Opcode.S_MOV_B32, SP, scaled(layout.size()));
    if (lds && target.has(Feature.LDS_NEEDS_M0)) {
      out.add(Opcode.S_MOV_B32, Register.M0, Operand.constant(-1));
    }
  }

  private void initializeFlatScratch(Register init, Register wave) {
    if (target.generation() == Generation.GFX8) {
      out.add(Opcode.S_MOV_B32, Register.FLAT_SCRATCH.part(0), init.part(1));
      out.add(Opcode.S_ADD_I32, init.part(0), init.part(0), wave);
      out.add(Opcode.S_LSHR_B32, Register.FLAT_SCRATCH.part(1), init.part(0), Operand.constant(8));
    } else if (target.generation() == Generation.GFX9) {
      out.add64(Register.FLAT_SCRATCH, init, wave);
    } else {
      out.add64(init, init, wave);
      out.add(Opcode.S_SETREG_B32, init.part(0), Operand.constant(FLAT_SCRATCH_LOW));
      out.add(Opcode.S_SETREG_B32, init.part(1), Operand.constant(FLAT_SCRATCH_HIGH));
    }
  }

  /** Sets SCC if the stack, whose size is in the dispatch packet, has so many bytes left. */
  void testStack(int bytes) {
    Register size = Convention.SPARE.part(0);
    Register end = Convention.SPARE.part(1);
    Instruction load =
        Instruction.of(Opcode.S_LOAD_DWORD, size, Convention.DISPATCH_POINTER, Operand.OFF);
    out.add(load.with(Modifiers.NONE.withOffset(Convention.STACK_SIZE_IN_PACKET)));
    out.add(Opcode.S_ADD_I32, end, SP, scaled(bytes));
    if (Convention.usesScratchBuffer(target)) out.add(Opcode.S_MUL_I32, size, size, scaled(1));
    out.add(Opcode.S_CMP_LE_U32, end, size);
  }

  void enterFunction(boolean lds) {
    transferVectors(true);
    transferScalars(true);
    if (frame.makesCalls()) {
      out.add(Opcode.S_MOV_B32, Convention.FRAME_POINTER, SP);
      out.add(Opcode.S_ADD_I32, SP, SP, scaled(layout.size()));
    }
    if (lds && target.has(Feature.LDS_NEEDS_M0)) {
      out.add(Opcode.S_MOV_B32, Register.M0, Operand.constant(-1));
    }
  }

  void leaveFunction() {
    if (frame.makesCalls()) out.add(Opcode.S_MOV_B32, SP, Convention.FRAME_POINTER);
    transferScalars(false);
    transferVectors(false);
    out.add(Opcode.S_SETPC_B64, Convention.RETURN_ADDRESS);
  }

  private void transferScalars(boolean save) {
    IntList saved = layout.savedScalars();
    for (int i = 0; i < saved.size(); i++) {
      Place register = new Place(Bank.SCALAR, saved.get(i));
      Place lane = new Place(Bank.SCALAR_SLOT, frame.slots(Bank.SCALAR_SLOT) + i);
      moves.move(save ? lane : register, save ? register : lane);
    }
  }

  private void transferVectors(boolean save) {
    IntList saved = layout.savedVectors();
    List<Temp> lanes = frame.lanes();
    boolean far =
        layout.size() > out.largestScratchOffset() && (!lanes.isEmpty() || !saved.isEmpty());
    int offset = far ? 0 : layout.savedStart();
    if (far) out.add(Opcode.S_ADD_I32, SP, SP, scaled(layout.savedStart()));
    for (int i = 0; i < saved.size(); i++, offset += 4) {
      out.scratch(save, Register.vgpr(saved.get(i)), SP, offset);
    }
    if (!lanes.isEmpty()) {
      // Writing a lane ignores exec, so these registers are kept for the inactive lanes too.
      MaskOps masks = new MaskOps(target);
      Register active = Register.sgpr(Convention.SPARE.index(), target.maskRegisters());
      out.add(masks.orSaveExec(), active, Operand.constant(-1));
      for (int i = 0; i < lanes.size(); i++, offset += 4) {
        out.scratch(save, Register.vgpr(lanes.get(i).register()), SP, offset);
      }
      out.add(masks.move(), target.exec(), active);
    }
    if (far) out.add(Opcode.S_ADD_I32, SP, SP, scaled(-layout.savedStart()));
  }
}
