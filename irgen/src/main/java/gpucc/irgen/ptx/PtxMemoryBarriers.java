package gpucc.irgen.ptx;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.Value;

/** The {@code mbarrier} instructions, which are calls of the device library. */
final class PtxMemoryBarriers extends PtxTranslator {
  PtxMemoryBarriers(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  void translate() {
    instruction.takeAny("cta", "release", "acquire", "relaxed", "noComplete");
    String operation =
        instruction.takeAny(
            "init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait", "pending_count");
    switch (operation) {
      case "init" -> library("__gpucc_mbarrier_init", barrier(0), source(1, PtxType.U32));
      case "inval" -> barrier(0);
      case "arrive", "arrive_drop" -> {
        Value count = instruction.operands.size() > 2 ? source(2, PtxType.U32) : Constant.i32(1);
        result(arrive(barrier(1), count, operation.equals("arrive") ? Constant.i32(0) : count));
      }
      case "test_wait", "try_wait" -> {
        Value parity =
            instruction.take("parity")
                ? source(2, PtxType.U32)
                : library("__gpucc_mbarrier_parity", source(2, PtxType.U64));
        result(isSet(library("__gpucc_mbarrier_has_passed", barrier(1), parity)));
      }
      case "pending_count" -> result(library("__gpucc_mbarrier_pending", source(1, PtxType.U64)));
      default -> throw instruction.unsupported();
    }
  }

  /** {@code cp.async.mbarrier.arrive}. Without {@code .noinc} it also expects its own arrival. */
  void arriveAfterCopies() {
    Value barrier = barrier(0);
    if (instruction.take("noinc")) arrive(barrier, Constant.i32(1), Constant.i32(0));
  }

  private Value arrive(Value barrier, Value count, Value dropped) {
    return library("__gpucc_mbarrier_arrive", barrier, count, dropped);
  }

  private Value barrier(int index) {
    return builder.addressSpaceCast(address(index, space()), AddressSpace.FLAT);
  }
}
