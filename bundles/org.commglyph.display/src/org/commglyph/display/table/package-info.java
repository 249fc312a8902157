/** Tables, and where their rows lead. */
@NonNullByDefault
package org.commglyph.display.table;

import org.eclipse.jdt.annotation.NonNullByDefault;
