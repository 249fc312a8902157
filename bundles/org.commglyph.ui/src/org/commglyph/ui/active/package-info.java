/** The active trace, its shared time, and the signals that views send each other. */
@NonNullByDefault
package org.commglyph.ui.active;

import org.eclipse.jdt.annotation.NonNullByDefault;
