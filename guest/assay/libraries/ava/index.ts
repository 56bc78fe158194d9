// ava's chains of modifiers. AssemblyScript has neither callable objects nor aliases in a namespace, so each is spelled out.

import { Flag, Hook } from "../../isolated/declare";
import { HookFn, Macro, MacroFn, sharedMeta, TestFn, TitleFn } from "./context";
import { addHook, declareMacro, declareTest } from "./declare";

export * from "./context";
export default test;

export function test(name: string = "", callback: TestFn | null = null): void {
  declareTest(Flag.TEST, name, callback);
}

export namespace test {
  export function use<T>(macro: Macro<T>, ...args: T[]): void {
    declareMacro<T>(Flag.TEST, "", macro, args);
  }

  export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
    declareMacro<T>(Flag.TEST, name, macro, args);
  }

  @lazy export const meta = sharedMeta;

  export function macro<T>(exec: MacroFn<T>, title: TitleFn<T> | null = null): Macro<T> {
    return new Macro<T>(exec, title);
  }

  export function only(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.ONLY, name, callback);
  }

  export namespace only {
    export function use<T>(macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.ONLY, "", macro, args);
    }

    export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.ONLY, name, macro, args);
    }
  }

  export function skip(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.SKIP, name, callback);
  }

  export namespace skip {
    export function use<T>(macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.SKIP, "", macro, args);
    }

    export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.SKIP, name, macro, args);
    }
  }

  export function failing(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.EXPECT_FAILURE, name, callback);
  }

  export namespace failing {
    export function use<T>(macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.EXPECT_FAILURE, "", macro, args);
    }

    export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.EXPECT_FAILURE, name, macro, args);
    }

    export function only(name: string = "", callback: TestFn | null = null): void {
      declareTest(Flag.EXPECT_FAILURE | Flag.ONLY, name, callback);
    }

    export namespace only {
      export function use<T>(macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.EXPECT_FAILURE | Flag.ONLY, "", macro, args);
      }

      export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.EXPECT_FAILURE | Flag.ONLY, name, macro, args);
      }
    }

    export function skip(name: string = "", callback: TestFn | null = null): void {
      declareTest(Flag.EXPECT_FAILURE | Flag.SKIP, name, callback);
    }

    export namespace skip {
      export function use<T>(macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.EXPECT_FAILURE | Flag.SKIP, "", macro, args);
      }

      export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.EXPECT_FAILURE | Flag.SKIP, name, macro, args);
      }
    }
  }

  export function todo(name: string = ""): void {
    declareTest(Flag.TODO, name, null);
  }

  export function before(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_ALL, callback);
  }

  export namespace before {
    export function skip(callback: HookFn | null = null): void {}
  }

  export function beforeEach(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_EACH, callback);
  }

  export namespace beforeEach {
    export function skip(callback: HookFn | null = null): void {}
  }

  export function after(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_ALL, callback);
  }

  export namespace after {
    export function skip(callback: HookFn | null = null): void {}

    export function always(callback: HookFn | null = null): void {
      addHook(Hook.AFTER_ALL, callback);
    }

    export namespace always {
      export function skip(callback: HookFn | null = null): void {}
    }
  }

  export function afterEach(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_EACH, callback);
  }

  export namespace afterEach {
    export function skip(callback: HookFn | null = null): void {}

    export function always(callback: HookFn | null = null): void {
      addHook(Hook.AFTER_EACH, callback);
    }

    export namespace always {
      export function skip(callback: HookFn | null = null): void {}
    }
  }

  export function serial(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.SEQUENTIAL, name, callback);
  }

  export namespace serial {
    export function use<T>(macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.SEQUENTIAL, "", macro, args);
    }

    export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
      declareMacro<T>(Flag.SEQUENTIAL, name, macro, args);
    }

    export function only(name: string = "", callback: TestFn | null = null): void {
      declareTest(Flag.SEQUENTIAL | Flag.ONLY, name, callback);
    }

    export namespace only {
      export function use<T>(macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.SEQUENTIAL | Flag.ONLY, "", macro, args);
      }

      export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.SEQUENTIAL | Flag.ONLY, name, macro, args);
      }
    }

    export function skip(name: string = "", callback: TestFn | null = null): void {
      declareTest(Flag.SEQUENTIAL | Flag.SKIP, name, callback);
    }

    export namespace skip {
      export function use<T>(macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.SEQUENTIAL | Flag.SKIP, "", macro, args);
      }

      export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.SEQUENTIAL | Flag.SKIP, name, macro, args);
      }
    }

    export function failing(name: string = "", callback: TestFn | null = null): void {
      declareTest(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE, name, callback);
    }

    export namespace failing {
      export function use<T>(macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE, "", macro, args);
      }

      export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
        declareMacro<T>(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE, name, macro, args);
      }

      export function only(name: string = "", callback: TestFn | null = null): void {
        declareTest(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE | Flag.ONLY, name, callback);
      }

      export namespace only {
        export function use<T>(macro: Macro<T>, ...args: T[]): void {
          declareMacro<T>(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE | Flag.ONLY, "", macro, args);
        }

        export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
          declareMacro<T>(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE | Flag.ONLY, name, macro, args);
        }
      }

      export function skip(name: string = "", callback: TestFn | null = null): void {
        declareTest(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE | Flag.SKIP, name, callback);
      }

      export namespace skip {
        export function use<T>(macro: Macro<T>, ...args: T[]): void {
          declareMacro<T>(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE | Flag.SKIP, "", macro, args);
        }

        export function useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void {
          declareMacro<T>(Flag.SEQUENTIAL | Flag.EXPECT_FAILURE | Flag.SKIP, name, macro, args);
        }
      }
    }

    export function todo(name: string = ""): void {
      declareTest(Flag.SEQUENTIAL | Flag.TODO, name, null);
    }

    export function before(callback: HookFn | null = null): void {
      addHook(Hook.BEFORE_ALL, callback);
    }

    export namespace before {
      export function skip(callback: HookFn | null = null): void {}
    }

    export function beforeEach(callback: HookFn | null = null): void {
      addHook(Hook.BEFORE_EACH, callback);
    }

    export namespace beforeEach {
      export function skip(callback: HookFn | null = null): void {}
    }

    export function after(callback: HookFn | null = null): void {
      addHook(Hook.AFTER_ALL, callback);
    }

    export namespace after {
      export function skip(callback: HookFn | null = null): void {}

      export function always(callback: HookFn | null = null): void {
        addHook(Hook.AFTER_ALL, callback);
      }

      export namespace always {
        export function skip(callback: HookFn | null = null): void {}
      }
    }

    export function afterEach(callback: HookFn | null = null): void {
      addHook(Hook.AFTER_EACH, callback);
    }

    export namespace afterEach {
      export function skip(callback: HookFn | null = null): void {}

      export function always(callback: HookFn | null = null): void {
        addHook(Hook.AFTER_EACH, callback);
      }

      export namespace always {
        export function skip(callback: HookFn | null = null): void {}
      }
    }
  }
}
