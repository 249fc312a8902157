/** Makes a file a trace of the workspace, and opens it. */
@NonNullByDefault
package org.commglyph.ui.open;

import org.eclipse.jdt.annotation.NonNullByDefault;
