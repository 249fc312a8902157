/** The Comparison view, and the command that opens it. */
@NonNullByDefault
package org.commglyph.ui.compare;

import org.eclipse.jdt.annotation.NonNullByDefault;
