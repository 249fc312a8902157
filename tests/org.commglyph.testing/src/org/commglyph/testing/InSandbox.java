package org.commglyph.testing;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;

/** A JUnit test with a sandbox of its own. */
public abstract class InSandbox {
    protected final Sandbox sandbox = new Sandbox();

    @AfterEach
    final void closeSandbox() throws IOException {
        sandbox.close();
    }
}
