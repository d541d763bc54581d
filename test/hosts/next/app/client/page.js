'use client';
import { useEffect } from 'react';
import { check } from '../../../check.js';

export default function Page() {
  useEffect(() => void check().then((report) => parent.postMessage(report, '*')), []);
  return null;
}
