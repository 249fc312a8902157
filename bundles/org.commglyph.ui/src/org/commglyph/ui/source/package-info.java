/** Opens the code that a trace names. */
@NonNullByDefault
package org.commglyph.ui.source;

import org.eclipse.jdt.annotation.NonNullByDefault;
