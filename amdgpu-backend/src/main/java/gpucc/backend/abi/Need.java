package gpucc.backend.abi;

/** Something that a function, or one that it calls, has to be given. */
public enum Need {
  WORKITEM_X,
  WORKITEM_Y,
  WORKITEM_Z,
  GROUP_X,
  GROUP_Y,
  GROUP_Z,
  DISPATCH_POINTER,
  QUEUE_POINTER,
  HIDDEN_ARGUMENTS,
  /** Flat instructions may reach private memory. */
  FLAT_SCRATCH,
  /** This and the rest are hidden arguments that cost the runtime something to provide. */
  HOSTCALL_BUFFER,
  MULTIGRID_SYNC,
  HEAP,
  /** ROCm 6.0 cannot load a code object that lists it. */
  DYNAMIC_LDS_SIZE;

  public static Need workitem(int dimension) {
    return dimension == 0 ? WORKITEM_X : dimension == 1 ? WORKITEM_Y : WORKITEM_Z;
  }

  public static Need group(int dimension) {
    return dimension == 0 ? GROUP_X : dimension == 1 ? GROUP_Y : GROUP_Z;
  }
}
