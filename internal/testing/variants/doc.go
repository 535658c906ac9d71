// Package variants tests games that are added with rules.RegisterVariant. Registration is global, so these tests need a process of their own.
package variants
