export { math } from './markdown/math.tsx';
